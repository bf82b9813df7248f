// Puts markers between a program's statements, and takes each tool through to the end of it by
// leaving out the statements that it rejects, crashes on or hangs on.
#include "harness/asm/assembly.h"

#include "harness/asm/operands.h"

// How often a tool is run again without the statements that it failed on.
enum { MOST_ROUNDS = 8 };

// While looking for a hang, a run gets this long, and a little more for each statement.
static const double PROBE_SECONDS = 1, PROBE_SECONDS_PER_STATEMENT = 50e-6;

// The text that a tool is given.
typedef struct Listing {
  Str text;
  uint32_t *first_lines; // of each statement
} Listing;

typedef struct Attempt {
  Arena *arena;
  const AssemblyPlan *plan;
  Assembly *assembly;
  const char *problem;
} Attempt;

static void add_marker(Buffer *out, size_t statement, Str ending) {
  buffer_add(out, STR(MARKER_PREFIX));
  buffer_add_uint(out, statement);
  buffer_add(out, ending);
}

static uint32_t count_newlines(Str text) {
  uint32_t count = 0;
  for (const char *end = text.data + text.length, *at = text.data;
       (at = memchr(at, '\n', (size_t)(end - at))); at++)
    count++;
  return count;
}

// Lists the statements from `first` up to `end` that have not failed. A marker is an assignment
// because GNU as moves labels past padding; a label's own marker should move with it.
static Listing make_listing(Arena *arena, const AssemblyPlan *plan, const Failure *failures,
                            size_t first, size_t end) {
  const Statements *statements = &plan->program->statements;
  Listing listing = {.first_lines = arena_alloc(arena, statements->count * sizeof(uint32_t))};
  Buffer out = {.arena = arena};
  VEC_RESERVE(arena, &out, plan->program->size + statements->count * 20);
  uint32_t line = 1;
  for (size_t i = 0; i < statements->count; i++) {
    const Statement *statement = &statements->items[i];
    listing.first_lines[i] = line;
    if (i < first || i >= end)
      continue;
    bool is_label = statement->kind == STATEMENT_LABEL;
    if (!plan->unmarked && statement->kind != STATEMENT_QUIET) {
      add_marker(&out, i, is_label ? STR(":") : STR("=.\n"));
      line += !is_label;
    }
    if (!failures || !failures[i].status) {
      buffer_add(&out, statement->text);
      line += count_newlines(statement->text);
    }
    // After some errors LLVM skips the next line too, so there is an empty one to lose.
    buffer_add(&out, STR("\n\n"));
    line += 2;
  }
  listing.text = (Str){buffer_text(&out), out.count};
  return listing;
}

static size_t statement_at_line(const Listing *listing, size_t count, uint32_t line) {
  size_t low = 0, high = count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(listing->first_lines[middle] <= line ? &low : &high) = middle;
  }
  return low;
}

// For an error without a line: the first statement that has the file or symbol that it names.
static int64_t statement_named_by(const Attempt *attempt, const AsmError *error) {
  Str name = error->file;
  if (name.length) {
    for (Str rest = name; rest.length;)
      name = str_cut(&rest, '/');
  } else {
    name = error->message;
    if (!str_consume(&name, STR("Undefined temporary symbol ")))
      return NO_STATEMENT;
  }
  const Statements *statements = &attempt->plan->program->statements;
  for (size_t i = 0; i < statements->count; i++) {
    Str rest = statement_operands(&statements->items[i]);
    for (Token token; (token = operands_next(&rest)).kind != TOKEN_END;) {
      bool matches = token.kind == TOKEN_STRING
                         ? error->file.length && str_contains(token.text, name)
                         : str_equal(token.text, name);
      if (matches && !attempt->assembly->failures[i].status)
        return (int64_t)i;
    }
  }
  return NO_STATEMENT;
}

static bool record(Assembly *assembly, int64_t statement, Failure failure) {
  Failure *place = statement == NO_STATEMENT ? &assembly->stray : &assembly->failures[statement];
  if (place->status >= failure.status)
    return false;
  *place = failure;
  return statement != NO_STATEMENT;
}

// Returns whether any statement failed that had not before.
static bool record_errors(Attempt *attempt, const Listing *listing, const Outcome *outcome) {
  size_t count = attempt->plan->program->statements.count;
  AsmErrors errors = assembler_errors(attempt->arena, outcome->messages);
  bool progress = false;
  VEC_FOR (error, &errors) {
    int64_t statement = error->line ? (int64_t)statement_at_line(listing, count, error->line)
                                    : statement_named_by(attempt, error);
    if (statement == (int64_t)count - 1)
      statement = NO_STATEMENT;
    bool is_crash = str_starts_with(error->message, STR("Internal error"));
    if (!is_crash || statement != NO_STATEMENT)
      progress |= record(attempt->assembly, statement,
                         (Failure){is_crash ? TOOL_CRASHED : TOOL_REJECTED, error->message});
  }
  if (!errors.count && outcome->status == TOOL_REJECTED)
    record(attempt->assembly, NO_STATEMENT, (Failure){TOOL_REJECTED, str_trim(outcome->messages)});
  return progress;
}

static Outcome run_listing(Attempt *attempt, const Listing *listing, double seconds) {
  AsmJob job = attempt->plan->job;
  job.text = listing->text;
  if (seconds && seconds < attempt->assembly->tool->limits.seconds)
    job.seconds = seconds;
  AsmRun run = assembler_start(attempt->assembly->tool, attempt->arena, &job);
  Outcome outcome = assembler_finish(attempt->assembly->tool, attempt->arena, &run);
  if (run.problem)
    attempt->problem = run.problem;
  return outcome;
}

static bool part_fails(Attempt *attempt, ToolStatus status, size_t first, size_t end) {
  Arena scratch = {0};
  Attempt probe = {&scratch, attempt->plan, attempt->assembly, NULL};
  Listing listing = make_listing(&scratch, attempt->plan, attempt->assembly->failures, first, end);
  double count = (double)attempt->plan->program->statements.count;
  double seconds = status == TOOL_TIMEOUT ? PROBE_SECONDS + PROBE_SECONDS_PER_STATEMENT * count : 0;
  bool fails = run_listing(&probe, &listing, seconds).status == status;
  arena_free(&scratch);
  return fails;
}

// The statement that ends the shortest start of the program on which the tool still fails. If that
// is only a label, the fault lies with the first statement that the failure needs.
static int64_t bisect(Attempt *attempt, ToolStatus status) {
  const Statements *statements = &attempt->plan->program->statements;
  size_t passes = 0, fails = statements->count;
  while (fails - passes > 1) {
    size_t middle = (passes + fails) / 2;
    *(part_fails(attempt, status, 0, middle) ? &fails : &passes) = middle;
  }
  if (passes == statements->count - 1 || (!passes && part_fails(attempt, status, 0, 0)))
    return NO_STATEMENT;
  if (statements->items[passes].kind != STATEMENT_LABEL)
    return (int64_t)passes;
  size_t needed = 0, spare = fails;
  while (spare - needed > 1) {
    size_t middle = (needed + spare) / 2;
    *(part_fails(attempt, status, middle, fails) ? &needed : &spare) = middle;
  }
  return (int64_t)needed;
}

static bool record_outcome(Attempt *attempt, const Listing *listing, const Outcome *outcome) {
  if (outcome->status == TOOL_ACCEPTED)
    return false;
  bool progress = record_errors(attempt, listing, outcome);
  bool is_pinned = progress && str_contains(outcome->messages, STR(": Internal error"));
  if (outcome->status == TOOL_REJECTED || is_pinned)
    return progress;
  // A batch is halved by its caller instead.
  int64_t statement =
      attempt->plan->program->is_batch ? NO_STATEMENT : bisect(attempt, outcome->status);
  return record(attempt->assembly, statement, (Failure){outcome->status, outcome->messages});
}

static void read_layout(Arena *arena, const Program *program, Str file, Assembly *assembly) {
  const char *problem = layout_read(arena, program, file, &assembly->layout);
  assembly->has_layout = !problem;
  if (problem && assembly->status == TOOL_ACCEPTED)
    assembly->unreadable = problem;
}

static void carry_through(Attempt *attempt, Listing listing, Outcome outcome) {
  Assembly *assembly = attempt->assembly;
  size_t count = attempt->plan->program->statements.count;
  assembly->status = outcome.status;
  for (int round = 1; !attempt->problem; round++) {
    bool progress = record_outcome(attempt, &listing, &outcome);
    if (outcome.artefact.length || outcome.status == TOOL_ACCEPTED)
      read_layout(attempt->arena, attempt->plan->program, outcome.artefact, assembly);
    if (assembly->has_layout || !progress || round == MOST_ROUNDS)
      return;
    listing = make_listing(attempt->arena, attempt->plan, assembly->failures, 0, count);
    outcome = run_listing(attempt, &listing, 0);
  }
}

const char *assemble_with_each(Arena *arena, const AssemblyPlan *plan, const Assemblers *tools,
                               Assembly *assemblies) {
  size_t count = plan->program->statements.count;
  Listing listing = make_listing(arena, plan, NULL, 0, count);
  AsmJob job = plan->job;
  job.text = listing.text;
  AsmRun runs[ASSEMBLER_LIMIT];
  Outcome outcomes[ASSEMBLER_LIMIT];
  for (size_t i = 0; i < tools->count; i++)
    runs[i] = assembler_start(&tools->items[i], arena, &job);
  // The hosted ones work while the programs run.
  for (int in_program = 0; in_program < 2; in_program++)
    for (size_t i = 0; i < tools->count; i++)
      if (runs[i].in_program == in_program)
        outcomes[i] = assembler_finish(&tools->items[i], arena, &runs[i]);

  for (size_t i = 0; i < tools->count; i++) {
    assemblies[i] = (Assembly){&tools->items[i], .failures = ARENA_ARRAY(arena, Failure, count)};
    Attempt attempt = {arena, plan, &assemblies[i], runs[i].problem};
    carry_through(&attempt, listing, outcomes[i]);
    if (attempt.problem)
      return attempt.problem;
  }
  return NULL;
}

Assembly assembly_of_outcome(Arena *arena, const Program *program, Assembler *tool,
                             const Outcome *outcome) {
  Assembly assembly = {.tool = tool,
                       .status = outcome->status,
                       .failures = ARENA_ARRAY(arena, Failure, program->statements.count)};
  AsmErrors errors = assembler_errors(arena, outcome->messages);
  bool has_error = outcome->status == TOOL_REJECTED && errors.count;
  assembly.stray =
      (Failure){outcome->status, has_error ? errors.items[0].message : outcome->messages};
  if (outcome->status == TOOL_ACCEPTED)
    read_layout(arena, program, outcome->artefact, &assembly);
  return assembly;
}
