// Compares the sections' contents, one statement at a time. Code that differs goes to code.c.
#include "harness/asm/contents.h"

#include "harness/asm/code.h"
#include "harness/asm/family.h"
#include "harness/asm/placed.h"
#include "harness/asm/sections.h"

static Match sections_match(const void *context, unsigned a, unsigned b) {
  const Piece *of = ((const Pieces *)context)->of;
  return same_section(of[a].layout, of[a].span.section, of[b].layout, of[b].span.section)
             ? MATCH_SAME
             : MATCH_DIFFERENT;
}

// Where the tools stand after a directive that changes the section.
static void compare_section_change(Pieces *pieces, size_t change, ToolSet tools) {
  Comparison *comparison = pieces->comparison;
  FOR_TOOL (tool, tools)
    if (comparison->assemblies[tool].failures[change].status)
      tools &= ~(1U << tool);
  Split split = split_tools(tools, sections_match, pieces);
  if (split.count < 2 || statement_of(comparison, change)->owner == NO_OWNER)
    return;
  const char *cause =
      str_format(comparison->arena, "section chosen by %s",
                 statement_construct(comparison->arena, statement_of(comparison, change)));
  Finding *finding = report_split(comparison, (int64_t)change, VERDICT_DIFFERS, &split, cause);
  summarise(comparison, finding, "The tools go on in different sections.");
  for (size_t i = 0; i < split.count; i++) {
    const Piece *piece = &pieces->of[first_tool(split.groups[i])];
    add_pane(comparison, finding, split.groups[i],
             piece->layout->sections[piece->span.section].identity);
  }
}

// Bytes that no statement asked for in this section: the assembler's own tables and literals, and
// what macros push there. Only the last kind can be compared as bytes.
static bool is_compared_elsewhere(const Pieces *pieces, ToolSet tools) {
  const ObjectSection *section = piece_section(&pieces->of[first_tool(tools)]);
  return section_is_tools_own(pieces->comparison->program, section);
}

static bool is_shortened_distance(const Comparison *comparison, size_t number, ToolSet tools) {
  const Statement *statement = statement_of(comparison, number);
  bool is_whole = false, is_short = false;
  FOR_TOOL (tool, tools) {
    Span span = layout_of(comparison, tool)->spans[number];
    is_whole |= span.end - span.start == 4;
    is_short |= span.end - span.start < 4;
  }
  return is_whole && is_short && statement->kind == STATEMENT_DATA &&
         statement_names_something(statement);
}

// GNU as shortens a hand-written DW_CFA_advance_loc4 and its operand. The rows are compared.
static bool is_frame_advance(const Pieces *pieces, ToolSet tools) {
  const Piece *piece = &pieces->of[first_tool(tools)];
  size_t number = (size_t)pieces->number;
  if (pieces->number == NO_STATEMENT || pieces->statement->kind != STATEMENT_DATA ||
      !has_word(".eh_frame .debug_frame", piece_section(piece)->name))
    return false;
  return is_shortened_distance(pieces->comparison, number, tools) ||
         (piece->size == 1 && is_shortened_distance(pieces->comparison, number + 1, tools));
}

// The tools whose filler in code is an aftermath of their own error.
static ToolSet filling_after_error(const Pieces *pieces, const Split *split) {
  const Piece *piece = &pieces->of[first_tool(split->groups[0])];
  if (split->count < 2 || !(piece_section(piece)->flags & SHF_EXECINSTR) ||
      (pieces->statement->kind != STATEMENT_PADDING && !reason_for_filler(pieces, split)))
    return 0;
  return failed_just_before(pieces->comparison, (size_t)pieces->number);
}

// The tools in whose object the field of an earlier relocation reaches into the statement.
static ToolSet overlapped(const Pieces *pieces, ToolSet tools) {
  enum { WIDEST_FIELD = 8 };
  ToolSet found = 0;
  FOR_TOOL (tool, tools) {
    Span own = pieces->of[tool].span;
    uint64_t start = own.start < WIDEST_FIELD ? 0 : own.start - WIDEST_FIELD;
    Piece before = piece_of(pieces->of[tool].layout, (Span){own.section, start, own.start});
    for (size_t i = 0; i < before.relocation_count; i++)
      if (before.relocations[i].offset + relocation_field_type(before.relocations[i].type)->size >
          own.start)
        found |= 1U << tool;
  }
  return found;
}

// Leaves out the tools whose bytes here are the aftermath of another statement, and returns them.
static ToolSet leave_out_aftermath(const Pieces *pieces, const Split *split, ToolSet tools) {
  Comparison *comparison = pieces->comparison;
  if (pieces->number == NO_STATEMENT)
    return 0;
  ToolSet tainted = tainted_for(comparison, (size_t)pieces->number) & tools;
  ToolSet shaken = filling_after_error(pieces, split) & tools, covered = overlapped(pieces, tools);
  // At the seam of two subsections, a change of section owns the bytes of the next statement.
  FOR_TOOL (tool, pieces->statement->kind == STATEMENT_SECTION ? tools : 0)
    tainted |= (ToolSet)case_has_failure(comparison, pieces->number, 1U << tool) << tool;
  leave_out(comparison, pieces->number, tainted, USES_TAINTED_NAME);
  leave_out(comparison, pieces->number, shaken, "filler after a statement that it rejected");
  leave_out(comparison, pieces->number, covered, "bytes under an earlier statement's relocation");
  return tainted | shaken | covered;
}

// Returns whether the tools agree.
static bool compare_pieces(Pieces *pieces, ToolSet tools, Disputes *disputes) {
  Comparison *comparison = pieces->comparison;
  Split split = split_tools(tools, statements_match, pieces);
  if (split.count < 2 && !split.unknown) {
    if (tools && pieces->number != NO_STATEMENT &&
        wants_lone_trial(comparison, (size_t)pieces->number) &&
        pieces->of[first_tool(tools)].bytes &&
        !((tainted_for(comparison, (size_t)pieces->number) & tools) | overlapped(pieces, tools)))
      dispute_code(comparison, (size_t)pieces->number, tools, disputes);
    return true;
  }
  if (pieces->statement->kind == STATEMENT_SECTION && is_compared_elsewhere(pieces, tools))
    return true;
  if (is_frame_advance(pieces, tools))
    return true;
  ToolSet tainted = leave_out_aftermath(pieces, &split, tools);
  if (tainted)
    split = split_tools(tools & ~tainted, statements_match, pieces);
  leave_out(comparison, pieces->number, split.unknown, DEPENDS_ON_LAYOUT);
  if (split.count < 2)
    return true;
  const Piece *piece = &pieces->of[first_tool(split.groups[0])];
  if (differs_by_placed_relocation(pieces, &split))
    report_placed_relocation(pieces, &split);
  else if (pieces->number != NO_STATEMENT && holds_code(pieces->statement, piece) &&
           !reason_for_filler(pieces, &split))
    dispute_code(comparison, (size_t)pieces->number, tools & ~tainted, disputes);
  else
    report_data_difference(pieces, &split);
  return false;
}

typedef struct LabelShift {
  const Comparison *comparison;
  size_t label, next;
} LabelShift;

static bool is_moved(const LabelShift *shift, unsigned tool) {
  const Span *spans = layout_of(shift->comparison, tool)->spans;
  return spans[shift->label].start > spans[shift->next].start;
}

static bool is_pending(const LabelShift *shift, unsigned tool) {
  Span next = layout_of(shift->comparison, tool)->spans[shift->next];
  return !is_moved(shift, tool) && next.end > next.start;
}

static Match labels_match(const void *context, unsigned a, unsigned b) {
  bool differ = (is_moved(context, a) && is_pending(context, b)) ||
                (is_moved(context, b) && is_pending(context, a));
  return differ ? MATCH_DIFFERENT : MATCH_SAME;
}

// GNU as moves a label past the padding that follows it. In code, that skips only nops.
static void compare_label(Comparison *comparison, size_t label, size_t next, ToolSet tools) {
  LabelShift shift = {comparison, label, next};
  Split split = split_tools(tools & tools_with_piece(comparison, label), labels_match, &shift);
  if (split.count < 2)
    return;
  Piece padding = unit_piece(layout_of(comparison, first_tool(tools)), (Unit){next, next});
  bool is_code = piece_section(&padding)->flags & SHF_EXECINSTR;
  size_t after = next + 1;
  while (is_code && statement_of(comparison, after)->kind != STATEMENT_INSTRUCTION &&
         statement_of(comparison, after)->kind != STATEMENT_DATA &&
         after + 1 < comparison->program->statements.count)
    after++;
  if (is_code && statement_of(comparison, after)->kind != STATEMENT_DATA)
    return;
  Finding *finding =
      report_split(comparison, (int64_t)label, VERDICT_DIFFERS, &split, "label before padding");
  summarise(comparison, finding, "Only some tools move this label past the padding that follows.");
  for (size_t i = 0; i < split.count; i++)
    add_pane(comparison, finding, split.groups[i],
             is_moved(&shift, first_tool(split.groups[i])) ? STR("after the padding")
                                                           : STR("before the padding"));
}

static void compare_statements(Comparison *comparison, Disputes *disputes) {
  Pieces pieces = {.comparison = comparison};
  pieces.lost_relocations = tools_failing_on(comparison, (const char *const[]){".reloc", NULL});
  int64_t change = NO_STATEMENT, label = NO_STATEMENT;
  for (size_t i = 0; i < comparison->program->statements.count; i++) {
    const Statement *statement = statement_of(comparison, i);
    if (statement->kind == STATEMENT_LABEL)
      label = (int64_t)i;
    if (statement->kind == STATEMENT_LABEL || statement->kind == STATEMENT_QUIET)
      continue;
    ToolSet tools = statement->owner == NO_OWNER ? 0 : tools_with_piece(comparison, i);
    pieces.number = (int64_t)i;
    pieces.statement = statement;
    FOR_TOOL (tool, tools)
      pieces.of[tool] = unit_piece(layout_of(comparison, tool), (Unit){i, i});
    if (change != NO_STATEMENT)
      compare_section_change(&pieces, (size_t)change, tools);
    bool agree = compare_pieces(&pieces, tools, disputes);
    if (agree && label != NO_STATEMENT && statement->kind == STATEMENT_PADDING)
      compare_label(comparison, (size_t)label, i, tools);
    change = statement->kind == STATEMENT_SECTION ? (int64_t)i : NO_STATEMENT;
    label = NO_STATEMENT;
  }
}

// What precedes the first statement of each section, or all of a section that has none.
void compare_unowned(Comparison *comparison) {
  Statement none = VEC_LAST(&comparison->program->statements);
  Pieces pieces = {.comparison = comparison, .number = NO_STATEMENT, .statement = &none};
  StrVec identities = section_identities(comparison);
  ToolSet able = comparison->laid_out & ~tools_failing(comparison, STATEMENT_EXPANSION);
  VEC_FOR (identity, &identities) {
    ToolSet tools = 0;
    FOR_TOOL (tool, able) {
      const Layout *layout = layout_of(comparison, tool);
      uint32_t section = layout_section(layout, *identity);
      if (!section)
        continue;
      pieces.of[tool] = piece_of(layout, (Span){section, 0, layout->sections[section].unowned});
      tools |= 1U << tool;
    }
    compare_pieces(&pieces, tools, NULL);
  }
}

void compare_contents(Comparison *comparison) {
  Disputes disputes = {0};
  note_placed_relocations(comparison);
  compare_statements(comparison, &disputes);
  settle_disputes(comparison, &disputes);
}
