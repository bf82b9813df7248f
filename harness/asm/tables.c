// Compares what the line table and the call frame information say about each instruction.
#include "harness/asm/tables.h"

#include "harness/asm/operands.h"
#include "harness/asm/sections.h"

typedef struct Table {
  const char *name;
  TableReader *read;
  const char *directives[3]; // the prefixes of those that fill it
  bool is_of_lines;
} Table;

static const Table TABLES[] = {
    {"line table", read_line_table, {".loc", ".file"}, true},
    {"unwind table", read_unwind_frames, {".cfi_"}, false},
    {"debug frame table", read_debug_frames, {".cfi_"}, false},
};

static Str fields_at(const Rows *rows, Place place) {
  size_t low = 0, high = rows->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    Place start = rows->items[middle].start;
    if (start.section < place.section ||
        (start.section == place.section && start.offset <= place.offset))
      low = middle + 1;
    else
      high = middle;
  }
  const Row *row = low ? &rows->items[low - 1] : NULL;
  return row && row->start.section == place.section && place.offset < row->end ? row->fields
                                                                               : STR("no row\n");
}

static Match fields_match(const void *context, unsigned a, unsigned b) {
  const Str *fields = context;
  return str_equal(fields[a], fields[b]) ? MATCH_SAME : MATCH_DIFFERENT;
}

static Str first_different_field(Str a, Str b) {
  Str line_a, line_b;
  do {
    line_a = str_cut(&a, '\n');
    line_b = str_cut(&b, '\n');
  } while (str_equal(line_a, line_b) && (a.length || b.length));
  return str_is(line_b, "no row") || !line_a.length ? str_cut(&line_b, ':') : str_cut(&line_a, ':');
}

static void report_rows(Comparison *comparison, const Table *table, size_t statement,
                        const Split *split, const Str *fields) {
  Str field = first_different_field(fields[first_tool(split->groups[0])],
                                    fields[first_tool(split->groups[1])]);
  Finding *finding =
      report_split(comparison, (int64_t)statement, VERDICT_DIFFERS, split,
                   str_format(comparison->arena, "%s %.*s", table->name, STR_ARG(field)));
  summarise(comparison, finding, "The %s differs from this statement on.", table->name);
  for (size_t i = 0; i < split->count; i++)
    add_pane(comparison, finding, split->groups[i], fields[first_tool(split->groups[i])]);
}

static ToolSet read_tables(Comparison *comparison, const Table *table, Rows *rows) {
  ToolSet unsure = tools_failing_on(comparison, table->directives), tools = 0, with_rows = 0;
  FOR_TOOL (tool, comparison->laid_out & ~unsure) {
    const char *problem =
        table->read(comparison->arena, &layout_of(comparison, tool)->object, &rows[tool]);
    if (problem)
      leave_out(comparison, NO_STATEMENT, 1U << tool,
                str_format(comparison->arena, "the %s, which cannot be decoded (%s)", table->name,
                           problem));
    tools |= (ToolSet)!problem << tool;
    with_rows |= (ToolSet)(rows[tool].count > 0) << tool;
  }
  if (with_rows)
    leave_out(
        comparison, NO_STATEMENT, unsure,
        str_format(comparison->arena, "the %s, as it rejected a directive for it", table->name));
  return with_rows ? tools : 0;
}

// Line 0 says that the code comes from no line of source.
static bool is_line_zero(const Statement *location) {
  Str operands = statement_operands(location);
  operands_next(&operands);
  return str_is(operands_next(&operands).text, "0");
}

static void compare_table(Comparison *comparison, const Table *table) {
  Rows rows[ASSEMBLER_LIMIT] = {0};
  ToolSet able = read_tables(comparison, table, rows);
  bool differed = false, at_line_zero = false;
  for (size_t i = 0; able && i < comparison->program->statements.count; i++) {
    StatementKind kind = statement_of(comparison, i)->kind;
    if (kind == STATEMENT_QUIET && str_is(statement_of(comparison, i)->word, ".loc"))
      at_line_zero = is_line_zero(statement_of(comparison, i));
    if (kind != STATEMENT_INSTRUCTION && kind != STATEMENT_EXPANSION)
      continue;
    Str fields[ASSEMBLER_LIMIT];
    ToolSet tools = 0;
    FOR_TOOL (tool, able & tools_with_piece(comparison, i)) {
      Span span = layout_of(comparison, tool)->spans[i];
      if (span.end == span.start)
        continue;
      // A line may start after the nops that precede an instruction.
      fields[tool] = fields_at(
          &rows[tool], (Place){span.section, table->is_of_lines ? span.end - 1 : span.start});
      tools |= 1U << tool;
    }
    Split split = split_tools(tools, fields_match, fields);
    if (split.count > 1 && table->is_of_lines && at_line_zero) {
      leave_out(comparison, (int64_t)i, tools,
                "rows for line 0, which GNU as leaves out of the line table");
      continue;
    }
    if (split.count > 1 && !differed)
      report_rows(comparison, table, i, &split, fields);
    differed = tools == able ? split.count > 1 : differed || split.count > 1;
  }
}

static void list_what_is_left_out(Comparison *comparison) {
  VEC_FOR (statement, &comparison->program->statements)
    if (str_is(statement->word, ".cfi_personality") || str_is(statement->word, ".cfi_lsda"))
      leave_out(comparison, statement - comparison->program->statements.items, comparison->laid_out,
                "personality routines and language-specific data in the unwind table");
  FOR_TOOL (tool, comparison->laid_out) {
    const Layout *layout = layout_of(comparison, tool);
    uint32_t info = layout_section(layout, STR(".debug_info"));
    if (info && layout->sections[info].unowned && !layout->sections[info].marks.count)
      leave_out(comparison, NO_STATEMENT, 1U << tool, "the .debug_info that it adds by itself");
  }
}

void compare_tables(Comparison *comparison) {
  for (size_t i = 0; i < COUNT_OF(TABLES); i++)
    compare_table(comparison, &TABLES[i]);
  list_what_is_left_out(comparison);
}
