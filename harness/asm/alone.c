// Judges one case: a user's file, or a candidate from a campaign.
#include "harness/asm/operands.h"
#include "harness/asm/session.h"
#include "harness/asm/tree_compare.h"
#include "impl/support/source.h"
#include "oracles/asm/preprocess.h"

// In longer programs, constant data is first compared in runs. That halves the work on -g output.
enum { LONG_PROGRAM = 1000 };

typedef struct Judging {
  AsmSession *session;
  Arena *arena;
  const Case *input;
  bool explain;
  AsmTarget target;
  AsmJob job; // with the text as the tools should see it
  Statements statements;
  Program program;
  AsmRun plain_runs[ASSEMBLER_LIMIT];
  ToolSet started;
  const char *problem; // why a tool cannot be run
} Judging;

static Str without_carriage_returns(Arena *arena, Str text) {
  if (!str_contains(text, STR("\r\n")))
    return text;
  Buffer clean = {.arena = arena};
  for (size_t i = 0; i < text.length; i++)
    if (text.data[i] != '\r' || text.data[i + 1] != '\n')
      buffer_add_char(&clean, text.data[i]);
  return (Str){buffer_text(&clean), clean.count};
}

static bool needs_preprocessing(const Case *input) {
  Str name = str_of(input->name);
  return !input->generated && (str_ends_with(name, STR(".S")) || str_ends_with(name, STR(".sx")));
}

static void preprocess(Judging *judging, Judgement *judgement) {
  const Case *input = judging->input;
  Preprocessing job = {.target = &judging->target,
                       .name = input->name,
                       .text = judging->job.text,
                       .includes = input->options->includes,
                       .defines = input->options->defines,
                       .limits = judging->session->tools->limits};
  asm_preprocess(judging->arena, &job);
  judgement->bad_input = job.errors;
  judgement->missing_oracle = job.output.data ? NULL : job.missing;
  judging->job.text = job.output;
}

static bool reads_other_files(Str text) {
  return strcasestr(text.data, ".inc");
}

// Returns false if the judgement says why the case cannot be judged.
static bool prepare(Judging *judging, Judgement *judgement) {
  Arena *arena = judging->arena;
  const Case *input = judging->input;
  judgement->bad_input =
      asm_target_parse(arena, ASM_TARGET_NAMES(input->options), &judging->target);
  SourceSet sources = {.arena = arena};
  const Source *source =
      judgement->bad_input ? NULL
                           : source_add(&sources, input->name, input->text, &judgement->bad_input);
  if (!source)
    return false;
  if (input->generated && reads_other_files(source->text)) {
    judgement->bad_input = "a generated case may not include other files";
    return false;
  }
  judging->job =
      (AsmJob){.target = &judging->target, .text = without_carriage_returns(arena, source->text)};
  VEC_FOR (folder, &input->options->includes)
    VEC_PUSH(arena, &judging->job.includes, *folder);
  const char *slash = strrchr(input->name, '/');
  if (slash && reads_other_files(source->text))
    VEC_PUSH(arena, &judging->job.includes,
             str_copy(arena, (Str){input->name, (size_t)(slash - input->name) + 1}));
  if (needs_preprocessing(input))
    preprocess(judging, judgement);
  if (judgement->bad_input || judgement->missing_oracle)
    return false;
  statements_split(arena, &judging->target, judging->job.text, 0, needs_preprocessing(input),
                   &judging->statements);
  bool is_long =
      judging->statements.count > LONG_PROGRAM && !input->options->deep && !input->options->tree;
  judging->program =
      program_of(arena, &judging->target,
                 is_long ? statements_with_runs(arena, &judging->statements) : judging->statements);
  return true;
}

static void remember_for_batches(AsmSession *session, const Comparison *comparison) {
  VEC_FOR (hash, &comparison->of_whole_object)
    int_map_entry(&session->arena, &session->only_alone, *hash);
  VEC_FOR (finding, &comparison->judgements->findings)
    if (finding->verdict >= VERDICT_TIMEOUT)
      int_map_entry(&session->arena, &session->only_alone, finding_hash(finding));
  quarantine_breakdowns(&session->quarantine, comparison->program, comparison->assemblies,
                        comparison->count);
}

// With the `stock` programs, `assemblies` comes in as the hosted tools left it.
static Judgement compare_program(Judging *judging, bool stock, Assembly *assemblies) {
  Judgement judgement = {0};
  const Assemblers *tools = &judging->session->assemblers;
  AssemblyPlan plan = {.program = &judging->program, .job = judging->job};
  plan.job.keep_going = true;
  plan.job.stock = stock;
  plan.imitated = judging->explain ? 0 : session_imitated(judging->session, judging->input);
  for (size_t i = 0; stock && i < tools->count; i++)
    plan.finished |= (ToolSet)(&tools->items[i] != judging->session->disassembler) << i;
  judgement.missing_oracle = assemble_with_each(judging->arena, &plan, tools, assemblies);
  if (!judgement.missing_oracle && assemblies[0].too_large)
    judgement.bad_input = "its object would be larger than 1 GiB";
  if (judgement.missing_oracle || judgement.bad_input)
    return judgement;
  for (size_t i = 0; i < tools->count; i++)
    VEC_PUSH(judging->arena, &judgement.tools,
             (ToolResult){.name = tools->items[i].name, .status = assemblies[i].status});
  Comparison comparison = session_comparison(judging->session, judging->arena, &judging->program,
                                             assemblies, &judgement);
  comparison.explain = judging->explain;
  comparison.deep_plan = judging->input->options->deep ? &plan : NULL;
  compare_assemblies(&comparison);
  judgement.missing_oracle = comparison.problem;
  if (comparison.doubts_a_run) {
    judging->program = program_of(judging->arena, &judging->target, judging->statements);
    judgement = compare_program(judging, false, assemblies);
    return stock && !judgement.missing_oracle ? compare_program(judging, true, assemblies)
                                              : judgement;
  }
  remember_for_batches(judging->session, &comparison);
  return judgement;
}

static AsmRun start_as_written(const Judging *judging, Assembler *tool) {
  AsmJob job = judging->job;
  job.stock = true;
  job.name = judging->input->name;
  return assembler_start(tool, judging->arena, &job);
}

// The stock programs work on the file as it was written while the marked one is compared.
static void start_plain_runs(Judging *judging, const Assembly *marked) {
  const Assemblers *tools = &judging->session->assemblers;
  for (size_t i = 0; i < tools->count; i++) {
    // A tool that has hung is not waited for again.
    if (marked && marked[i].status == TOOL_TIMEOUT)
      continue;
    judging->plain_runs[i] = start_as_written(judging, &tools->items[i]);
    judging->started |= 1U << i;
  }
}

static void finish_plain_runs(Judging *judging, const Program *whole, Assembly *plain) {
  const Assemblers *tools = &judging->session->assemblers;
  for (size_t i = 0; i < tools->count; i++) {
    Outcome outcome = {.status = TOOL_TIMEOUT};
    if (judging->started >> i & 1) {
      outcome = assembler_finish(&tools->items[i], judging->arena, &judging->plain_runs[i]);
      judging->problem = judging->problem ? judging->problem : judging->plain_runs[i].problem;
    }
    plain[i] = assembly_of_outcome(judging->arena, whole, &tools->items[i], &outcome);
  }
}

static bool is_faithful(const Assembly *marked, const Assembly *plain) {
  return plain->status == marked->status &&
         (!plain->has_layout || !marked->has_layout ||
          layouts_load_the_same(&plain->layout, &marked->layout));
}

// Whether the tool's output changes even between two runs on the file as written.
static bool is_unsteady(const Judging *judging, const Program *whole, const Assembly *plain,
                        Judgement *judgement) {
  AsmRun run = start_as_written(judging, plain->tool);
  Outcome outcome = assembler_finish(plain->tool, judging->arena, &run);
  Assembly again = assembly_of_outcome(judging->arena, whole, plain->tool, &outcome);
  if (is_faithful(plain, &again))
    return false;
  const char *note =
      str_format(judging->arena, "The output of %s changes from run to run.", plain->tool->name);
  VEC_FOR (finding, &judgement->findings)
    if (finding->verdict > VERDICT_ACCEPTANCE)
      VEC_PUSH(judging->arena, &finding->evidence, note);
  return true;
}

// The last resort: each section is compared as a whole.
static void compare_unmarked(Judging *judging, const Program *whole, const Assembly *plain,
                             Judgement *judgement) {
  size_t count = judging->session->assemblers.count;
  for (size_t i = 0; i < count; i++)
    judgement->tools.items[i].status = plain[i].status;
  *judgement = (Judgement){.tools = judgement->tools};
  Comparison comparison =
      session_comparison(judging->session, judging->arena, whole, plain, judgement);
  comparison.explain = true;
  leave_out(&comparison, NO_STATEMENT, (1U << count) - 1,
            "single statements, as marking them changes the result");
  compare_assemblies(&comparison);
}

// Whether the stock llvm-mc bears out all that the findings take from the hosted one. After an
// error it writes no object, so only the error is borne out.
static bool is_borne_out(const Judging *judging, const Judgement *judgement, const Assembly *hosted,
                         const Assembly *stock) {
  bool only_errors = !judging->input->options->deep;
  VEC_FOR (finding, &judgement->findings)
    only_errors &= finding->verdict <= VERDICT_ACCEPTANCE;
  if (!is_faithful(hosted, stock))
    return false;
  if (hosted->status != TOOL_REJECTED)
    return hosted->status == TOOL_TIMEOUT ||
           (hosted->status == TOOL_ACCEPTED && !judging->input->options->deep);
  for (size_t i = 0; only_errors && i < judging->program.statements.count; i++)
    only_errors =
        !hosted->failures[i].status || str_contains(stock->messages, hosted->failures[i].message);
  return only_errors;
}

static bool needs_confirming(const AsmSession *session, const Judgement *judgement) {
  VEC_FOR (finding, &judgement->findings)
    if (verdict_is_mismatch(finding->verdict) &&
        !int_map_find(&session->confirmed, finding_hash(finding)))
      return true;
  return false;
}

// Neither the markers nor hosting LLVM may have changed anything. A signature that has once
// reproduced with the stock programs is believed from then on.
static void confirm(Judging *judging, Assembly *marked, Judgement *judgement) {
  AsmSession *session = judging->session;
  Program whole = program_of(judging->arena, &judging->target, (Statements){0});
  Assembly plain[ASSEMBLER_LIMIT];
  if (!judging->started)
    start_plain_runs(judging, marked);
  finish_plain_runs(judging, &whole, plain);
  if (!judgement->missing_oracle)
    judgement->missing_oracle = judging->problem;
  bool faithful = true;
  for (size_t i = 0;
       i < session->assemblers.count && !judgement->missing_oracle && !judgement->bad_input; i++) {
    if (marked[i].tool == session->disassembler &&
        !is_borne_out(judging, judgement, &marked[i], &plain[i]))
      *judgement = compare_program(judging, true, marked);
    faithful &=
        is_faithful(&marked[i], &plain[i]) || is_unsteady(judging, &whole, &plain[i], judgement);
  }
  if (!faithful && !judgement->missing_oracle)
    compare_unmarked(judging, &whole, plain, judgement);
  VEC_FOR (finding, &judgement->findings)
    int_map_entry(&session->arena, &session->confirmed, finding_hash(finding));
}

static void describe_tools(const Judging *judging, Judgement *judgement) {
  const Assemblers *tools = &judging->session->assemblers;
  for (size_t i = 0; i < tools->count; i++) {
    judgement->tools.items[i].version = assembler_version(&tools->items[i]);
    judgement->tools.items[i].command =
        assembler_command(&tools->items[i], judging->arena, &judging->job, judging->input->name);
  }
}

void judge_alone(AsmSession *session, Arena *arena, JudgeMode mode, const Case *input,
                 Judgement *judgement) {
  Judging judging = {
      .session = session, .arena = arena, .input = input, .explain = mode == JUDGE_FULL};
  if (!prepare(&judging, judgement))
    return;
  Assembly assemblies[ASSEMBLER_LIMIT];
  if (mode == JUDGE_FULL && (input->generated || input->options->deep))
    start_plain_runs(&judging, NULL);
  *judgement = compare_program(&judging, false, assemblies);
  if (judging.started || (mode == JUDGE_FULL && needs_confirming(session, judgement)))
    confirm(&judging, assemblies, judgement);
  if (mode == JUDGE_QUICK || judgement->missing_oracle || judgement->bad_input)
    return;
  if (input->options->tree)
    show_trees(arena, &judging.program, &judging.job, assemblies, session->assemblers.count,
               judgement);
  if (verdict_is_mismatch(judgement_verdict(judgement)))
    describe_tools(&judging, judgement);
  if (judgement_verdict(judgement) == VERDICT_REJECTED) {
    AsmRun run = start_as_written(&judging, session->assemblers.items);
    judgement->messages = assembler_finish(session->assemblers.items, arena, &run).messages;
  }
  VEC_FOR (finding, &judgement->findings)
    if (finding->file && !strcmp(finding->file, input->name))
      finding->file = NULL, finding->source = (Str){0};
}
