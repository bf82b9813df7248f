// Compares the sections' contents, one statement at a time. Code that differs goes to code.c.
#include "harness/asm/code.h"
#include "harness/asm/operands.h"
#include "harness/asm/sections.h"

// One statement's piece from each tool.
typedef struct Pieces {
  Comparison *comparison;
  int64_t number; // NO_STATEMENT for what precedes a section's first statement
  const Statement *statement;
  Piece of[ASSEMBLER_LIMIT];
  ToolSet lost_relocations; // the tools that failed on a .reloc
} Pieces;

static bool is_zero(const Piece *piece, size_t size) {
  for (size_t i = 0; piece->bytes && i < size; i++)
    if (piece->bytes[i])
      return false;
  return true;
}

// How much the distance between the names in a statement grows from `a` to `b`. It looks through
// assignments, and returns false if the distances are all the same.
static bool find_growth(const Layout *a, const Layout *b, size_t statement, int depth,
                        uint64_t *growth) {
  enum { DEEPEST = 4 };
  const Statement *statements = a->program->statements.items;
  Str rest = statement_operands(&statements[statement]), name;
  uint32_t section = 0;
  uint64_t shift = 0;
  while (operands_next_name(&rest, &name)) {
    Place in_a = layout_find_name(a, statement, name), in_b = layout_find_name(b, statement, name);
    if (in_a.section && in_b.section) {
      *growth = in_b.offset - in_a.offset - shift;
      if (in_a.section == section && *growth)
        return true;
      section = in_a.section;
      shift = in_b.offset - in_a.offset;
      continue;
    }
    int64_t definition = program_definition(a->program, statement, name);
    if (definition != NO_STATEMENT && statements[definition].kind == STATEMENT_ASSIGNMENT &&
        depth < DEEPEST && find_growth(a, b, (size_t)definition, depth + 1, growth))
      return true;
  }
  return false;
}

bool depends_on_layout(const Layout *a, const Layout *b, size_t statement, uint64_t *growth) {
  return find_growth(a, b, statement, 0, growth);
}

// A difference of labels must grow by just as much as the code between them.
static Match label_differences_match(const Piece *a, const Piece *b, size_t statement) {
  uint64_t growth;
  if (!depends_on_layout(a->layout, b->layout, statement, &growth))
    return MATCH_DIFFERENT;
  if (a->size != b->size || a->size > 8 || !a->size || !a->bytes || !b->bytes ||
      a->relocation_count || b->relocation_count)
    return MATCH_UNKNOWN;
  bool big_endian = a->layout->object.big_endian;
  uint64_t change =
      load_unsigned(b->bytes, b->size, big_endian) - load_unsigned(a->bytes, a->size, big_endian);
  bool follows =
      !sign_extend(change - growth, a->size * 8) || !sign_extend(change + growth, a->size * 8);
  return follows ? MATCH_SAME : MATCH_UNKNOWN;
}

// Code padding is nops, after any odd bytes that no instruction could start at.
static bool is_harmless_filler(const Piece *piece, const Mode *mode) {
  size_t unit = mode->micromips || mode->mips16 ? 2 : 4, at = piece->size % unit;
  if (!piece->bytes || !(piece_section(piece)->flags & SHF_EXECINSTR))
    return is_zero(piece, piece->size);
  if (!is_zero(piece, at))
    return false;
  for (Flow flow; at < piece->size; at += flow.size)
    if (!(flow = piece_flow(piece, mode, at)).is_nop)
      return false;
  return true;
}

// Padding that starts elsewhere must reach the same kind of boundary, with the same filler.
static Match paddings_match(const Piece *a, const Piece *b, const Statement *statement) {
  uint64_t boundary = 1;
  while (boundary <= a->size || boundary <= b->size)
    boundary *= 2;
  bool aligned = a->span.end % boundary == 0 && b->span.end % boundary == 0;
  if (a->size != b->size && a->span.end != b->span.end && !aligned)
    return a->span.start == b->span.start ? MATCH_DIFFERENT : MATCH_UNKNOWN;
  if (a->size != b->size && a->span.start == b->span.start)
    return MATCH_DIFFERENT;
  if (str_contains(statement_operands(statement), STR(","))) {
    size_t common = a->size < b->size ? a->size : b->size;
    if (!a->bytes || !b->bytes ||
        !memcmp(a->bytes + a->size - common, b->bytes + b->size - common, common))
      return MATCH_SAME;
  }
  return is_harmless_filler(a, &statement->mode) && is_harmless_filler(b, &statement->mode)
             ? MATCH_SAME
             : MATCH_DIFFERENT;
}

static bool names_something(const Statement *statement) {
  Str rest = statement_operands(statement), name;
  return operands_next_name(&rest, &name);
}

static Match code_matches(const Pieces *pieces, const Piece *a, const Piece *b) {
  Arena *arena = pieces->comparison->arena;
  const Statement *statement = pieces->statement;
  if (a->size != b->size)
    return MATCH_DIFFERENT;
  Piece lifted_a = piece_lifted(arena, *a, &statement->mode);
  Piece lifted_b = piece_lifted(arena, *b, &statement->mode);
  Match match = pieces_match(&lifted_a, &lifted_b, pieces->number);
  // A constant offset leads to another statement in each layout, and a macro may hold data.
  if (match != MATCH_SAME &&
      (statement->kind != STATEMENT_INSTRUCTION || !names_something(statement)) &&
      pieces_match(a, b, pieces->number) == MATCH_SAME)
    return MATCH_SAME;
  return match;
}

// Whether one piece is the other with filler before it.
static bool is_padded(const Piece *padded, const Piece *plain, const Mode *mode, int64_t statement) {
  if (padded->size <= plain->size || padded->size - plain->size > 8)
    return false;
  Span filler = padded->span, rest = padded->span;
  filler.end = rest.start = padded->span.end - plain->size;
  Piece before = piece_of(padded->layout, filler), value = piece_of(padded->layout, rest);
  return (is_zero(&before, before.size) || is_harmless_filler(&before, mode)) &&
         pieces_match(&value, plain, statement) != MATCH_DIFFERENT;
}

static Match statements_match(const void *context, unsigned tool_a, unsigned tool_b) {
  const Pieces *pieces = context;
  const Piece *a = &pieces->of[tool_a], *b = &pieces->of[tool_b];
  const Statement *statement = pieces->statement;
  Match match =
      holds_code(statement, a) ? code_matches(pieces, a, b) : pieces_match(a, b, pieces->number);
  if (match != MATCH_DIFFERENT || pieces->number == NO_STATEMENT)
    return match;
  if (pieces->lost_relocations & (1U << tool_a | 1U << tool_b) &&
      a->relocation_count != b->relocation_count)
    return MATCH_UNKNOWN;
  if (statement->kind == STATEMENT_PADDING)
    return paddings_match(a, b, statement);
  return label_differences_match(a, b, (size_t)pieces->number);
}

// Why some tools put filler before the statement, if that is the whole difference; else NULL.
static const char *reason_for_filler(const Pieces *pieces, const Split *split) {
  const Piece *a = &pieces->of[first_tool(split->groups[0])];
  const Piece *b = &pieces->of[first_tool(split->groups[1])];
  const Statement *statement = pieces->statement;
  const Piece *padded = a->size > b->size ? a : b, *plain = padded == a ? b : a;
  if (statement->kind == STATEMENT_PADDING || !plain->size || !is_padded(padded, plain, &statement->mode, pieces->number))
    return NULL;
  bool is_code = holds_code(statement, a);
  uint64_t unit = !is_code ? 8 : statement->mode.micromips || statement->mode.mips16 ? 2 : 4;
  if (!is_code && asm_cpu_has_hazards(statement->mode.cpu) && padded->span.start % 4 == 0 &&
      piece_section(padded)->flags & SHF_EXECINSTR)
    return "hazard nops";
  return padded->span.start % unit && (padded->span.end - plain->size) % 2 == 0 ? "automatic alignment" : NULL;
}

static Finding *report_padding(const Pieces *pieces, const Split *split) {
  Comparison *comparison = pieces->comparison;
  const Mode *mode = &pieces->statement->mode;
  ToolSet harmful = 0, all = 0;
  bool same_size = true;
  for (size_t i = 0; i < split->count; i++) {
    const Piece *piece = &pieces->of[first_tool(split->groups[i])];
    all |= split->groups[i];
    same_size &= piece->size == pieces->of[first_tool(all)].size;
    if (piece_section(piece)->flags & SHF_EXECINSTR && !is_harmless_filler(piece, mode))
      harmful |= split->groups[i];
  }
  Finding *finding;
  if (harmful && harmful != all && !str_contains(statement_operands(pieces->statement), STR(","))) {
    finding =
        report(comparison, pieces->number, VERDICT_WRONG_CODE, harmful, "code padding is not nops");
    summarise(comparison, finding,
              "The padding is not a run of nops, so code cannot fall through.");
    add_evidence(comparison, finding, "It does not decode as whole nop instructions.");
    return finding;
  }
  finding = report_split(comparison, pieces->number, VERDICT_DIFFERS, split,
                         same_size ? "filler of padding" : "size of padding");
  summarise(comparison, finding, "The padding differs.");
  return finding;
}

static Finding *report_data(const Pieces *pieces, const Split *split) {
  Comparison *comparison = pieces->comparison;
  const Piece *a = &pieces->of[first_tool(split->groups[0])];
  const Piece *b = &pieces->of[first_tool(split->groups[1])];
  const char *relocations = relocation_difference(comparison->arena, a, b, pieces->number);
  const char *cause = relocations;
  bool is_implicit = pieces->statement->kind == STATEMENT_SECTION;
  if (is_implicit)
    cause = str_format(comparison->arena, "contents of %s", section_family(piece_section(a)->name));
  else if (!cause)
    cause = str_format(comparison->arena, "%s of %s", a->size == b->size ? "value" : "size",
                       pieces->statement->kind == STATEMENT_EXPANSION
                           ? "an expansion"
                           : statement_construct(comparison->arena, pieces->statement));
  Finding *finding = report_split(comparison, pieces->number, VERDICT_DIFFERS, split, cause);
  summarise(comparison, finding, "The %s %s %.*s differ.", relocations ? "relocations" : "bytes",
            is_implicit ? "that macros or directives add to" : "in",
            STR_ARG(piece_section(a)->name));
  return finding;
}

// Panes start shortly before the first byte that differs.
static void add_data_panes(const Pieces *pieces, const Split *split, Finding *finding) {
  const Piece *a = &pieces->of[first_tool(split->groups[0])];
  const Piece *b = &pieces->of[first_tool(split->groups[1])];
  size_t same = 0;
  while (a->bytes && b->bytes && same < a->size && same < b->size &&
         a->bytes[same] == b->bytes[same])
    same++;
  size_t skipped = same < 64 || (same == a->size && same == b->size) ? 0 : same & ~(size_t)15;
  if (skipped)
    add_evidence(pieces->comparison, finding, "The first %zu bytes are left out.", skipped);
  for (size_t i = 0; i < split->count; i++) {
    Piece piece = pieces->of[first_tool(split->groups[i])];
    piece.span.start += skipped < piece.size ? skipped : piece.size;
    add_piece_pane(pieces->comparison, finding, split->groups[i],
                   piece_of(piece.layout, piece.span), NULL);
  }
}

static void report_difference(const Pieces *pieces, const Split *split) {
  Comparison *comparison = pieces->comparison;
  Finding *finding;
  const char *reason = reason_for_filler(pieces, split);
  if (reason) {
    finding = report_split(comparison, pieces->number, VERDICT_DIFFERS, split, reason);
    summarise(comparison, finding, "Only some tools put filler before this (%s).", reason);
  } else if (pieces->statement->kind == STATEMENT_PADDING) {
    finding = report_padding(pieces, split);
  } else {
    finding = report_data(pieces, split);
  }
  if (wants_panes(comparison, finding))
    add_data_panes(pieces, split, finding);
}

ToolSet tools_with_piece(const Comparison *comparison, size_t statement) {
  ToolSet tools = 0;
  FOR_TOOL (tool, comparison->laid_out)
    if (layout_of(comparison, tool)->spans[statement].section &&
        !comparison->assemblies[tool].failures[statement].status)
      tools |= 1U << tool;
  return tools;
}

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

// Returns whether the tools agree.
static bool compare_pieces(Pieces *pieces, ToolSet tools, Disputes *disputes) {
  Comparison *comparison = pieces->comparison;
  Split split = split_tools(tools, statements_match, pieces);
  if (split.count < 2 && !split.unknown)
    return true;
  if (pieces->statement->kind == STATEMENT_SECTION && is_compared_elsewhere(pieces, tools))
    return true;
  ToolSet tainted =
      pieces->number == NO_STATEMENT ? 0 : tainted_for(comparison, pieces->number) & tools;
  if (tainted) {
    skip(comparison, pieces->number, tainted, USES_TAINTED_NAME);
    split = split_tools(tools & ~tainted, statements_match, pieces);
  }
  skip(comparison, pieces->number, split.unknown, DEPENDS_ON_LAYOUT);
  if (split.count < 2)
    return true;
  const Piece *piece = &pieces->of[first_tool(split.groups[0])];
  if (pieces->number != NO_STATEMENT && holds_code(pieces->statement, piece) &&
      !reason_for_filler(pieces, &split))
    dispute_code(comparison, (size_t)pieces->number, tools & ~tainted, disputes);
  else
    report_difference(pieces, &split);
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

typedef struct Presence {
  const Comparison *comparison;
  size_t statement;
} Presence;

static Match presences_match(const void *context, unsigned a, unsigned b) {
  const Presence *presence = context;
  return !layout_of(presence->comparison, a)->spans[presence->statement].section ==
                 !layout_of(presence->comparison, b)->spans[presence->statement].section
             ? MATCH_SAME
             : MATCH_DIFFERENT;
}

// A statement without a marker was skipped: the tools read a condition in different ways.
void compare_conditions(Comparison *comparison) {
  Presence presence = {comparison, 0};
  int64_t condition = NO_STATEMENT;
  ToolSet tools = comparison->laid_out;
  for (; presence.statement < comparison->program->statements.count; presence.statement++) {
    const Statement *statement = statement_of(comparison, presence.statement);
    if (statement->kind == STATEMENT_QUIET) {
      bool opens =
          str_starts_with(statement->word, STR(".if")) || str_is(statement->word, ".elseif");
      condition = opens ? (int64_t)presence.statement : condition;
      continue;
    }
    if (condition == NO_STATEMENT)
      continue;
    FOR_TOOL (tool, tools)
      if (comparison->assemblies[tool].failures[condition].status)
        tools &= ~(1U << tool);
    Split split =
        split_tools(tools & ~tainted_for(comparison, condition), presences_match, &presence);
    if (split.count > 1) {
      Finding *finding =
          report_split(comparison, condition, VERDICT_DIFFERS, &split, "value of a condition");
      summarise(comparison, finding, "The tools take different branches of this condition.");
      for (size_t i = 0; i < split.count; i++) {
        bool taken =
            layout_of(comparison, first_tool(split.groups[i]))->spans[presence.statement].section;
        add_pane(comparison, finding, split.groups[i], taken ? STR("true") : STR("false"));
      }
      return;
    }
    condition = NO_STATEMENT;
  }
}

// What precedes the first statement of each section, or all of a section that has none.
void compare_unowned(Comparison *comparison) {
  Statement none = VEC_LAST(&comparison->program->statements);
  Pieces pieces = {.comparison = comparison, .number = NO_STATEMENT, .statement = &none};
  StrVec identities = section_identities(comparison);
  VEC_FOR (identity, &identities) {
    ToolSet tools = 0;
    FOR_TOOL (tool, comparison->laid_out & ~tools_failing(comparison, STATEMENT_EXPANSION)) {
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
  compare_statements(comparison, &disputes);
  settle_disputes(comparison, &disputes);
}
