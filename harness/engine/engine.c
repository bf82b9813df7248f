#include "harness/engine/engine.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/pidfd.h>
#include <unistd.h>

#include "harness/campaign/record.h"
#include "harness/engine/seeds.h"
#include "harness/engine/target.h"
#include "impl/support/file.h"
#include "oracles/folder.h"
#include "oracles/sandbox.h"

enum { POLL_MILLISECONDS = 200, RESTART_SECONDS = 600, INPUT_SECONDS = 25, LARGEST_TRIAGE = 256 };

typedef struct EngineJob EngineJob;

typedef struct Engine {
  const char *target; // the program, beside difftest
  // Returns NULL or a problem.
  const char *(*command)(EngineJob *job, Arena *arena, Command *command);
  const char *failures[2]; // folders that get the inputs on which the target died
} Engine;

struct EngineJob {
  CampaignJob *campaign;
  const Engine *engine;
  const char *target, *folder, *inbox; // `folder` is this job's own
  Feedback *feedback;
  Rng rng;
};

static const char *libfuzzer_command(EngineJob *job, Arena *arena, Command *command) {
  COMMAND_ADD(arena, command, job->target, "-dict=dictionary", "-artifact_prefix=failures/",
              "-verbosity=0", "-len_control=0",
              str_format(arena, "-max_len=%d", LONGEST_ENGINE_INPUT),
              str_format(arena, "-timeout=%d", INPUT_SECONDS), "-rss_limit_mb=4096",
              str_format(arena, "-seed=%" PRIu64, 1 + rng_below(&job->rng, INT32_MAX)), "seeds");
  return NULL;
}

static const char *afl_command(EngineJob *job, Arena *arena, Command *command) {
  // These checks are about a machine's tuning, which a campaign must not demand.
  static const char *const SETTINGS[] = {"AFL_NO_UI",
                                         "AFL_SKIP_CPUFREQ",
                                         "AFL_NO_AFFINITY",
                                         "AFL_FAST_CAL",
                                         "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES",
                                         "AFL_DISABLE_TRIM"};
  for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
    setenv(SETTINGS[i], "1", true);
  setenv("AFL_CUSTOM_MUTATOR_LIBRARY", worker_path(arena, "libafl-mutator.so"), true);
  setenv("DIFFTEST_MUTATOR", worker_path(arena, "mutator"), true);
  const char *problem = NULL, *afl = find_program(arena, "afl-fuzz", "afl++", &problem);
  COMMAND_ADD(arena, command, afl, "-i", "seeds", "-o", "afl", "-x", "dictionary", "-G",
              str_format(arena, "%d", LONGEST_ENGINE_INPUT), "-t",
              str_format(arena, "%d000", INPUT_SECONDS), "-s",
              str_format(arena, "%" PRIu64, rng_below(&job->rng, INT32_MAX)), "--", job->target);
  return problem;
}

static const Engine LIBFUZZER = {"difftest-libfuzzer", libfuzzer_command, {"failures"}};
static const Engine AFL = {
    "difftest-afl", afl_command, {"afl/default/crashes", "afl/default/hangs"}};

// Takes the files out of a folder that other jobs may be emptying too.
static Cases take_inputs(EngineJob *job, Arena *arena, const char *folder, size_t most) {
  Names paths = {0};
  Cases cases = {0};
  folder_list(arena, folder, &paths);
  const char *name =
      str_format(arena, "input%s", job->campaign->triage.session->language->endings[0]);
  for (size_t i = 0; i < paths.count && cases.count < most; i++) {
    static const CaseOptions NO_OPTIONS;
    Case input;
    bool usable = !case_load(arena, paths.items[i], &NO_OPTIONS, &input);
    input.name = name;
    input.generated = true;
    if (unlink(paths.items[i]) == 0 && usable &&
        strcmp(basename(paths.items[i]), "README.txt") != 0)
      VEC_PUSH(arena, &cases, input);
  }
  return cases;
}

// Names the fault by the sanitizer's summary, without its addresses and line numbers.
static const char *cause_in(Arena *arena, Str report) {
  const char *summary = strstr(report.data, "SUMMARY: ");
  Str rest = str_of(summary ? summary + strlen("SUMMARY: ") : "the target died"),
      line = str_cut(&rest, '\n');
  Names words = {0};
  while (line.length) {
    Str word = str_cut(&line, ' ');
    const char *text = str_copy(arena, word);
    if (strchr(text, '/'))
      text = str_copy(arena, (Str){basename(text), strcspn(basename(text), ":+)")});
    if (text[0] && !strchr("0123456789(", text[0]))
      VEC_PUSH(arena, &words, text);
  }
  return names_join(arena, &words, " ");
}

// An input on which the target died is a fault of ours, if it does so again alone.
static void report_death(EngineJob *job, Arena *arena, const Case *found) {
  const Language *language = job->campaign->triage.session->language;
  Command command = {.input = found->text, .limits.seconds = INPUT_SECONDS};
  COMMAND_ADD(arena, &command, program_path(arena, LIBFUZZER.target), "-artifact_prefix=failures/.",
              "/proc/self/fd/0");
  command.folder = job->folder;
  ProcessResult result = process_run(arena, &command);
  if (process_status(&result) == TOOL_ACCEPTED)
    return;
  bool hung = result.end == PROCESS_TIMED_OUT;
  Judgement judgement = {0};
  VEC_PUSH(arena, &judgement.tools,
           (ToolResult){"ours", hung ? TOOL_TIMEOUT : TOOL_CRASHED, DIFFTEST_VERSION,
                        str_format(arena, TARGET_LANGUAGE_VARIABLE "=%s %s %s", language->name,
                                   LIBFUZZER.target, found->name)});
  Finding *finding =
      judgement_add(arena, &judgement, hung ? VERDICT_TIMEOUT : VERDICT_CRASH, "ours",
                    hung ? "the fuzz target hangs" : cause_in(arena, result.err));
  VEC_PUSH(arena, &finding->panes, (Pane){"ours", result.err});
  Case input = case_standalone(arena, language, found);
  StoredFinding stored = stored_finding_make(arena, language, &input, &judgement, finding);
  jobs_send(job->campaign->triage.mailbox, MESSAGE_FINDING, stored_finding_pack(arena, &stored));
  json_decref(stored.json);
}

// Returns an exit status, and counts the target's deaths.
static int collect(EngineJob *job, size_t *deaths) {
  CampaignJob *campaign = job->campaign;
  Arena arena = {0};
  Cases novel = take_inputs(job, &arena, job->inbox, LARGEST_TRIAGE);
  VEC_FOR (input, &novel)
    jobs_send(campaign->triage.mailbox, MESSAGE_CORPUS,
              case_standalone(&arena, campaign->triage.session->language, input).text);
  int status = 0;
  for (size_t i = 0;
       i < novel.count && !status && !campaign->options->standalone && !campaign_is_over(campaign);
       i++)
    status = triage_batch(&campaign->triage, &arena, &novel.items[i], 1, &(size_t){0});
  for (size_t i = 0; i < COUNT_OF(job->engine->failures) && job->engine->failures[i]; i++) {
    Cases failures = take_inputs(
        job, &arena, path_join(&arena, job->folder, job->engine->failures[i]), SIZE_MAX);
    *deaths += failures.count;
    VEC_FOR (input, &failures)
      report_death(job, &arena, input);
  }
  campaign->state->cases = job->feedback->cases;
  campaign->state->edges = job->feedback->edges;
  if (campaign->options->runs.given && campaign->state->cases >= campaign->options->runs.value)
    campaign->state->stopped = true;
  arena_free(&arena);
  return status;
}

// Runs the engine until the campaign is over, it dies, or it is due for a fresh start, which keeps
// its memory and its folder small.
static int run_engine(EngineJob *job, Arena *arena) {
  const Session *session = job->campaign->triage.session;
  folder_remove(job->folder);
  int error = folder_make(arena, path_join(arena, job->folder, "failures"));
  if (error ||
      (error = seeds_write(arena, session->language, session->tools, &job->rng,
                           path_join(arena, job->campaign->folder, "corpus"), job->folder)))
    return complain(EXIT_USAGE, "cannot write to %s: %s", job->folder, strerror(error));
  Command command = {.folder = job->folder};
  const char *problem = job->engine->command(job, arena, &command);
  if (problem)
    return complain(EXIT_NO_ORACLE, "%s", problem);
  Process process = process_start(arena, &command);
  struct pollfd end = {.fd = pidfd_open(process.id, 0), .events = POLLIN};
  double due = clock_seconds() + RESTART_SECONDS;
  int status = 0;
  size_t deaths = 0;
  bool ended = !process.id;
  while (!status && !ended && !campaign_is_over(job->campaign) && clock_seconds() < due) {
    ended = poll(&end, 1, POLL_MILLISECONDS) > 0;
    status = collect(job, &deaths);
  }
  close(end.fd);
  process.deadline = clock_seconds();
  ProcessResult result = process_finish(arena, &process);
  if (!status && ended && !deaths) {
    enum { LAST_WORDS = 1500 };
    Str words = result.err.length ? result.err : result.out;
    status =
        complain(EXIT_NO_ORACLE, "the engine stopped (%s):\n%s", process_end_text(arena, &result),
                 words.data + (words.length > LAST_WORDS ? words.length - LAST_WORDS : 0));
  }
  return status;
}

static const char *tool_options(Arena *arena, const CampaignJob *campaign) {
  const Tools *tools = campaign->triage.session->tools;
  Buffer words = {.arena = arena};
  buffer_format(&words, "--timeout\n%g", tools->limits.seconds);
  VEC_FOR (llvm, &tools->llvm)
    buffer_format(&words, "\n--llvm\n%s", llvm->folder);
  VEC_FOR (gas, &tools->gas)
    if (gas->path)
      buffer_format(&words, "\n--gas\n%s", gas->path);
  return buffer_text(&words);
}

static int fuzz_with(const Engine *engine, CampaignJob *campaign) {
  Arena arena = {0}, round = {0};
  folder_make(&arena, campaign->scratch);
  char *scratch = realpath(campaign->scratch, NULL);
  if (!scratch) {
    arena_free(&arena);
    return complain(EXIT_USAGE, "%s: %s", campaign->scratch, strerror(errno));
  }
  uint64_t number = campaign->state->next_batch++;
  EngineJob job = {.campaign = campaign,
                   .engine = engine,
                   .target = program_path(&arena, engine->target),
                   .folder = str_format(&arena, "%s/job-%" PRIu64, scratch, number),
                   .inbox = str_format(&arena, "%s/inbox", scratch),
                   .rng = {hash_combine(hash_combine(hash_combine(0, campaign->seed), number),
                                        campaign->options->shard.index)}};
  campaign->triage.keeps_corpus = false;
  setenv(TARGET_LANGUAGE_VARIABLE, campaign->triage.session->language->name, true);
  setenv(TARGET_INBOX_VARIABLE, job.inbox, true);
  setenv("TMPDIR", scratch, true);
  unsetenv("ASAN_OPTIONS"); // AFL++ refuses most settings
  if (!campaign->options->standalone)
    setenv(TARGET_TOOLS_VARIABLE, tool_options(&arena, campaign), true);
  int status = 0;
  if (access(job.target, X_OK) != 0)
    status =
        complain(EXIT_NO_ORACLE, "this build lacks %s; `scripts/run fuzz --engine ...` builds it",
                 engine->target);
  else if (folder_make(&arena, job.inbox) || !(job.feedback = feedback_map(job.inbox)))
    status = complain(EXIT_USAGE, "cannot write to %s", job.inbox);
  else if (!sandbox_enter(&arena, campaign->triage.session->tools, campaign->folder) &&
           number == campaign->first_batch)
    fputs("note: this kernel has no Landlock, so only a check of their text keeps cases from "
          "reading files\n",
          stderr);
  while (!status && !campaign_is_over(campaign)) {
    status = run_engine(&job, &round);
    arena_reset(&round);
  }
  feedback_unmap(job.feedback);
  free(scratch);
  arena_free(&round);
  arena_free(&arena);
  return status;
}

static int fuzz_with_libfuzzer(CampaignJob *campaign) {
  return fuzz_with(&LIBFUZZER, campaign);
}

static int fuzz_with_afl(CampaignJob *campaign) {
  return fuzz_with(&AFL, campaign);
}

CaseSource *engine_named(const char *name) {
  return strcmp(name, "libfuzzer") == 0 ? fuzz_with_libfuzzer
         : strcmp(name, "afl") == 0     ? fuzz_with_afl
                                        : NULL;
}
