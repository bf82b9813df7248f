// Joins statements into runs, and opens the runs that matter.
#include "harness/asm/runs.h"

#include "harness/asm/contents.h"

// Short enough that opening one costs little, and that its operands can be searched for a name.
enum { LONGEST_RUN = 64 };

typedef struct Joiner {
  Arena *arena;
  Statements statements;
  size_t length;      // of the run that is last; 0 if the last statement may not start one
  Statement latest;   // the last statement of that run
  size_t size_before; // of the run's text, without it
  bool has_lines;     // line tables are compared at each instruction
  bool has_frames;
} Joiner;

static bool may_add_bytes(const Statement *statement) {
  return statement->kind > STATEMENT_ASSIGNMENT && statement->kind != STATEMENT_QUIET;
}

static bool holds_address(const Statement *data) {
  return str_ends_with(data->word, STR("word")) || str_is(data->word, ".4byte") ||
         str_is(data->word, ".8byte");
}

// Narrow data with a name is computed from labels, which often goes wrong and would cost a second
// round. Literals and directives that stand for code are compared in ways of their own.
static bool may_be_in_run(const Statement *statement) {
  if (statement->kind == STATEMENT_DATA)
    return statement->confined &&
           (holds_address(statement) || !statement_names_something(statement));
  return statement->kind == STATEMENT_INSTRUCTION && statement->word.length &&
         statement->word.data[0] != '.' && !str_starts_with(statement->word, STR("li."));
}

// A comment that starts a line may be a line marker, which would renumber the rest of the run.
static bool continues(const Statement *run, const Statement *next) {
  const char *end = run->text.data + run->text.length;
  Str gap = {end, (size_t)(next->text.data - end)};
  return run->kind == next->kind && !str_contains(gap, STR("\n#"));
}

static void extend_run(Joiner *joiner, const Statement *statement) {
  Statement *run = &VEC_LAST(&joiner->statements);
  joiner->latest = *statement;
  joiner->size_before = run->text.length;
  run->text.length = (size_t)(statement->text.data + statement->text.length - run->text.data);
  run->is_run = true;
  joiner->length++;
}

// Call frames are compared where statements start, so a row that comes too early shows only if the
// instruction before its directive stands alone.
static void detach_latest(Joiner *joiner) {
  Statement *run = &VEC_LAST(&joiner->statements);
  run->text.length = joiner->size_before;
  run->is_run = joiner->length > 2;
  VEC_PUSH(joiner->arena, &joiner->statements, joiner->latest);
}

static bool join(void *context, const Statement *statement) {
  Joiner *joiner = context;
  joiner->has_lines |= str_is(statement->word, ".loc");
  bool joins =
      may_be_in_run(statement) && (statement->kind == STATEMENT_DATA || !joiner->has_lines);
  if (joins && joiner->length % LONGEST_RUN &&
      continues(&VEC_LAST(&joiner->statements), statement)) {
    extend_run(joiner, statement);
    return true;
  }
  if (joiner->length > 1 && joiner->has_frames && !may_add_bytes(statement))
    detach_latest(joiner);
  joiner->has_frames |= str_is(statement->word, ".cfi_startproc");
  VEC_PUSH(joiner->arena, &joiner->statements, *statement);
  joiner->length = joins;
  return joiner->statements.count <= MOST_STATEMENTS;
}

Statements runs_split(Arena *arena, const AsmTarget *target, Str text, bool preprocessed) {
  Joiner joiner = {.arena = arena};
  statements_visit(arena, target, text, preprocessed, join, &joiner);
  return joiner.statements;
}

static bool is_disputed(Comparison *comparison, size_t number) {
  const Layout *first = NULL;
  for (unsigned tool = 0; tool < comparison->count; tool++) {
    const Assembly *assembly = &comparison->assemblies[tool];
    if (assembly->failures[number].status)
      return true;
    if (!assembly->has_layout || !assembly->layout.spans[number].section)
      continue;
    if (!first)
      first = &assembly->layout;
    else if (statement_differs(comparison, number, first, &assembly->layout))
      return true;
  }
  return false;
}

static bool is_code_run(const Statement *statement) {
  return statement->is_run && statement->kind == STATEMENT_INSTRUCTION;
}

// In code the neighbours count, because a branch and its delay slot are judged together.
const bool *runs_in_dispute(Comparison *comparison) {
  const Statements *statements = &comparison->program->statements;
  if (!comparison->program->has_runs)
    return NULL;
  bool *chosen = ARENA_ARRAY(comparison->arena, bool, statements->count);
  bool any = false, after_dispute = false;
  size_t previous = 0;
  for (size_t i = 0; i < statements->count; i++) {
    if (!may_add_bytes(&statements->items[i]))
      continue;
    bool disputed = is_disputed(comparison, i);
    if (disputed && is_code_run(&statements->items[previous]))
      any = chosen[previous] = true;
    if (disputed ? statements->items[i].is_run
                 : after_dispute && is_code_run(&statements->items[i]))
      any = chosen[i] = true;
    after_dispute = disputed;
    previous = i;
  }
  return any ? chosen : NULL;
}

const bool *runs_in_doubt(const Comparison *comparison) {
  const Statements *statements = &comparison->program->statements;
  bool *chosen = ARENA_ARRAY(comparison->arena, bool, statements->count), any = false;
  IntMap lines = {0};
  VEC_FOR (finding, &comparison->judgements->findings)
    int_map_entry(comparison->arena, &lines, finding->line);
  for (size_t i = 0; i < statements->count; i++)
    if (statements->items[i].is_run && int_map_find(&lines, statements->items[i].line))
      any = chosen[i] = true;
  for (size_t i = 0; !any && i < statements->count; i++)
    chosen[i] = statements->items[i].is_run;
  return chosen;
}

static void open_run(Arena *arena, const AsmTarget *target, const Statement *run, Statements *out) {
  size_t first = out->count;
  statements_split(arena, target, run->text, run->owner, false, out);
  for (Statement *part = out->items + first; part < out->items + out->count; part++) {
    part->file = run->file;
    part->line += run->line - 1;
    part->mode = run->mode;
  }
}

Program runs_open(Arena *arena, const Program *program, const bool *chosen) {
  Statements opened = {0};
  // The last stands for the end of the input, and is made anew.
  for (size_t i = 0; i + 1 < program->statements.count && opened.count <= MOST_STATEMENTS; i++)
    if (chosen[i])
      open_run(arena, program->target, &program->statements.items[i], &opened);
    else
      VEC_PUSH(arena, &opened, program->statements.items[i]);
  return program_of(arena, program->target, opened);
}
