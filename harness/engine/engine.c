// A campaign's job under an engine: it keeps the engine running, and triages what the target finds.
#include "harness/engine/engine.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/pidfd.h>
#include <unistd.h>

#include "harness/campaign/record.h"
#include "harness/engine/programs.h"
#include "harness/engine/seeds.h"
#include "harness/engine/target.h"
#include "impl/support/file.h"
#include "oracles/folder.h"
#include "oracles/sandbox.h"

// A fresh start keeps an engine's memory and folder small, and brings it the other jobs' corpus.
enum { POLL_MILLISECONDS = 200, RESTART_SECONDS = 900 };

typedef struct EngineJob {
  CampaignJob *campaign;
  const Session *session;
  const Engine *engine;
  const char *target, *folder; // `folder` is this job's own
  const char *queue;           // the folder of inputs that wait for triage, in any job
  const char *fixed;           // the options that every input gets
  Rng rng;
  Arena arena;
  Names killers; // the seeds' names of the inputs on which the target died
} EngineJob;

// Takes a file out of a folder that other jobs may be emptying too.
static bool take_input(const EngineJob *job, Arena *arena, const char *path, Case *input) {
  Str text;
  return file_read(arena, path, &text) == 0 && unlink(path) == 0 &&
         target_case(arena, job->session->language, text, job->fixed, input);
}

static int triage_one(EngineJob *job, const Case *input) {
  if (campaign_is_over(job->campaign))
    return 0;
  Arena arena = {0};
  int status = triage_batch(&job->campaign->triage, &arena, input, 1, &(size_t){0});
  arena_free(&arena);
  return status;
}

// New inputs go to the corpus at once. Those that the end leaves in the queue, or that a full disk
// keeps out of it, come up again on resuming.
static void collect_novel(EngineJob *job, Arena *arena) {
  const Language *language = job->session->language;
  Names paths = {0};
  folder_list(arena, job->campaign->inbox, &paths);
  VEC_FOR (path, &paths) {
    Case input;
    if (!take_input(job, arena, *path, &input))
      continue;
    Str text = case_standalone(arena, language, &input).text;
    if (!str_ends_with(str_of(*path), STR(SLOW_ENDING)))
      jobs_send(job->campaign->triage.mailbox, MESSAGE_CORPUS, text);
    if (!job->campaign->options->standalone)
      file_write(str_format(arena, "%s/%08zu-%s", job->queue, text.length, basename(*path)), text);
  }
}

// One at a time, so that an engine that has died is soon started again. The shortest is the
// cheapest to reduce.
static int triage_shortest(EngineJob *job, Arena *arena, bool *more) {
  Names paths = {0};
  folder_list(arena, job->queue, &paths);
  *more = paths.count > 1;
  Case input;
  return paths.count && take_input(job, arena, paths.items[0], &input) ? triage_one(job, &input)
                                                                       : 0;
}

// A death is a fault of ours, if it happens again alone. It is stored before it is reduced, since
// the corpus does not keep the input.
static int triage_death(EngineJob *job, Arena *arena, Case input) {
  const Language *language = job->session->language;
  VEC_PUSH(&job->arena, &job->killers, seed_name(&job->arena, language, input.text));
  CaseOptions options = *input.options;
  options.sanitized = true;
  input.options = &options;
  input = case_standalone(arena, language, &input);
  const Judgement *judgement = session_judge(job->session, arena, JUDGE_FULL, &input, 1);
  const Finding *finding = judgement_worst(judgement);
  if (!finding)
    return judgement_complain(judgement, input.name);
  StoredFinding stored = stored_finding_make(arena, language, &input, judgement, finding);
  jobs_send(job->campaign->triage.mailbox, MESSAGE_FINDING, stored_finding_pack(arena, &stored));
  json_decref(stored.json);
  return triage_one(job, &input);
}

static int collect_failures(EngineJob *job, Arena *arena, size_t *deaths) {
  Names paths = {0};
  for (const char *const *folder = job->engine->failures; *folder; folder++)
    folder_list(arena, path_join(arena, job->folder, *folder), &paths);
  int status = 0;
  for (size_t i = 0; i < paths.count && !status; i++) {
    Case input;
    if (strcmp(basename(paths.items[i]), "README.txt") == 0)
      continue;
    ++*deaths;
    if (take_input(job, arena, paths.items[i], &input))
      status = triage_death(job, arena, input);
  }
  return status;
}

// Without `more`, nothing is taken from the queue.
static int collect(EngineJob *job, size_t *deaths, bool *more) {
  Arena arena = {0};
  collect_novel(job, &arena);
  int status = collect_failures(job, &arena, deaths);
  if (!status && more)
    status = triage_shortest(job, &arena, more);
  arena_free(&arena);
  return status;
}

static int start_engine(EngineJob *job, Arena *arena, Process *process) {
  const CampaignJob *campaign = job->campaign;
  folder_remove(job->folder);
  int error = folder_make(arena, path_join(arena, job->folder, "failures"));
  if (error || (error = folder_make(arena, job->queue)) ||
      (error = seeds_write(arena, job->session, &campaign->options->input, &job->rng,
                           path_join(arena, campaign->folder, "corpus"), job->folder)))
    return complain(EXIT_USAGE, "cannot write to %s: %s", job->folder, strerror(error));
  VEC_FOR (name, &job->killers)
    unlink(str_format(arena, "%s/seeds/%s", job->folder, *name));
  Command command = {
      .folder = job->folder,
      .environment = target_environment(arena, job->session->language,
                                        campaign->options->standalone ? NULL : job->session->tools,
                                        campaign->inbox)};
  VEC_PUSH(arena, &command.environment,
           str_format(arena, TARGET_OPTIONS_VARIABLE "=%s", job->fixed));
  const char *problem = job->engine->command(
      arena, job->target, 1 + (uint32_t)rng_below(&job->rng, INT32_MAX), &command);
  if (problem)
    return complain(EXIT_NO_ORACLE, "%s", problem);
  *process = process_start(arena, &command);
  return 0;
}

// Runs the engine until the campaign is over, it dies, or it is due for a fresh start.
static int run_engine(EngineJob *job, Arena *arena) {
  Process process = {0};
  int status = start_engine(job, arena, &process);
  if (status)
    return status;
  struct pollfd end = {.fd = pidfd_open(process.id, 0), .events = POLLIN};
  double due = clock_seconds() + RESTART_SECONDS;
  size_t deaths = 0;
  bool ended = !process.id, more = false;
  while (!status && !ended && !campaign_is_over(job->campaign) && clock_seconds() < due) {
    ended = poll(&end, 1, more ? 0 : POLL_MILLISECONDS) > 0;
    status = collect(job, &deaths, ended ? NULL : &more);
  }
  close(end.fd);
  process.deadline = clock_seconds();
  ProcessResult result = process_finish(arena, &process);
  if (!status)
    status = collect(job, &deaths, NULL);
  if (!status && ended && !deaths) {
    enum { LAST_WORDS = 1500 };
    Str words = result.err.length ? result.err : result.out;
    status =
        complain(EXIT_NO_ORACLE, "the engine stopped (%s):\n%s", process_end_text(arena, &result),
                 words.data + (words.length > LAST_WORDS ? words.length - LAST_WORDS : 0));
  }
  return status;
}

static int fuzz_with(const Engine *engine, CampaignJob *campaign) {
  Arena arena = {0}, round = {0};
  uint64_t number = campaign->state->next_batch++;
  const char *problem = NULL;
  EngineJob job = {.campaign = campaign,
                   .session = campaign->triage.session,
                   .engine = engine,
                   .target = target_find(&arena, engine->target, &problem),
                   .folder = str_format(&arena, "%s/job-%" PRIu64, campaign->scratch, number),
                   .queue = path_join(&arena, campaign->scratch, "queue"),
                   .fixed = case_options_text(&arena, &campaign->options->input),
                   .rng = {hash_combine(hash_combine(hash_combine(0, campaign->seed), number),
                                        campaign->options->shard.index)}};
  campaign->triage.keeps_corpus = false;
  setenv("TMPDIR", campaign->scratch, true);
  int status = problem ? complain(EXIT_NO_ORACLE, "%s", problem) : 0;
  if (!status && !sandbox_enter(&arena, job.session->tools, campaign->folder) &&
      number == campaign->first_batch)
    fputs("note: this kernel has no Landlock, so only checks of each case keep it from reading "
          "files\n",
          stderr);
  while (!status && !campaign_is_over(campaign)) {
    status = run_engine(&job, &round);
    arena_reset(&round);
  }
  arena_free(&job.arena);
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
