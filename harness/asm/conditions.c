// Finds the conditions whose branches the tools choose in different ways.
#include "harness/asm/comparison.h"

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
