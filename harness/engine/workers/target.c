// The body of every fuzz target, for libFuzzer, AFL++ and plain replay (`TARGET FILE...`). A
// standalone target runs ours alone; a differential one judges with all tools. ../target.h lists
// the variables that choose. Only a fault of ours stops it: findings go to the campaign's inbox.
#include "harness/engine/target.h"

#include <errno.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <sys/time.h>
#include <unistd.h>

#include "harness/campaign/feedback.h"
#include "harness/engine/mutator.h"
#include "impl/support/file.h"
#include "impl/support/map.h"

enum { OUTCOME_COUNTERS = 1 << 12, AFL_MAP_SIZE = 1 << 16 };

// NOLINTBEGIN(bugprone-reserved-identifier): the engines' and the linker's names.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
// The counters of impl/. Where another compiler's instrumentation is used, there are none.
extern uint8_t __start___sancov_cntrs[] __attribute__((weak)),
    __stop___sancov_cntrs[] __attribute__((weak));
extern uint8_t *__afl_area_ptr __attribute__((weak));

const char *__asan_default_options(void);

// One input's arenas fit in this, and no memory outlives its input.
const char *__asan_default_options(void) {
  return "quarantine_size_mb=32";
}

static uint8_t *counters_start(void) {
  return __start___sancov_cntrs;
}

static size_t counter_count(void) {
  return (size_t)(__stop___sancov_cntrs - __start___sancov_cntrs);
}

// AFL++ gets the same counters as libFuzzer, so one instrumented build serves both.
static uint8_t *afl_map(void) {
  return &__afl_area_ptr && counter_count() ? __afl_area_ptr : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

__attribute__((section("__libfuzzer_extra_counters"),
               used)) static uint8_t outcome_counters[OUTCOME_COUNTERS];

static struct Target {
  Arena arena;
  const Language *language;
  Tools tools;
  Session session; // open in a differential target
  Mutator mutator;
  const char *inbox, *fixed;
  Feedback *feedback;
} target;

static void on_hang(int number) {
  (void)number;
  static const char SUMMARY[] = "SUMMARY: " TARGET_HANGS "\n";
  if (write(STDERR_FILENO, SUMMARY, sizeof SUMMARY - 1) >= 0)
    abort();
}

// By CPU time, so that neither a busy machine nor a slow oracle passes for a hang. 0 stops it.
static void set_alarm(int seconds) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

// AFL++'s shared memory would outlast a killed afl-fuzz. Now it goes with its last user.
static void release_afl_memory(void) {
  static const char *const VARIABLES[] = {"__AFL_SHM_ID", "__AFL_SHM_FUZZ_ID"};
  for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) {
    const char *id = getenv(VARIABLES[i]);
    if (id)
      shmctl((int)strtol(id, NULL, 10), IPC_RMID, NULL);
  }
}

// On the first input, since AFL++ starts its fork server after LLVMFuzzerInitialize().
static void set_up(void) {
  const char *name = getenv(TARGET_LANGUAGE_VARIABLE), *tools = getenv(TARGET_TOOLS_VARIABLE);
  Str own_name = str_of(program_invocation_short_name);
  target.language = name                                   ? language_named(name)
                    : str_consume(&own_name, STR("fuzz-")) ? language_named(own_name.data)
                                                           : NULL;
  if (!target.language || (!tools && !target.language->exercise))
    exit(complain(EXIT_USAGE,
                  "set " TARGET_LANGUAGE_VARIABLE " to a language that has a fuzz target"));
  VEC(char *) words = {0};
  VEC_PUSH(&target.arena, &words, NULL);
  for (Str rest = str_of(tools ? tools : ""); rest.length;)
    VEC_PUSH(&target.arena, &words, str_copy(&target.arena, str_cut(&rest, '\n')));
  Options options = {0};
  const char *problem =
      options_parse(&target.arena, OPTIONS_TOOLS, words.count, words.items, &options);
  if (problem ||
      tools_from_options(&target.arena, &options, target.language->timeout, &target.tools))
    exit(problem ? complain(EXIT_USAGE, "%s", problem) : EXIT_NO_ORACLE);
  if (tools)
    target.session = session_open(target.language, &target.tools);
  target.mutator = mutator_open(target.language, &target.tools,
                                target_fixed_options(&target.arena, target.language));
  target.fixed = getenv(TARGET_OPTIONS_VARIABLE);
  signal(SIGVTALRM, on_hang);
  target.inbox = getenv(TARGET_INBOX_VARIABLE);
  target.feedback = target.inbox ? feedback_map(target.inbox) : NULL;
  if (target.inbox) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    release_afl_memory();
  }
}

// Returns whether an edge was new. Without `keep`, the counters are only cleared.
static bool pass_on_coverage(bool keep) {
  uint8_t *counters = counters_start(), *afl = afl_map();
  size_t count = afl || target.feedback ? counter_count() : 0;
  bool fresh = false;
  if (!keep && count)
    memset(counters, 0, count);
  for (size_t first = 0; first < count; first += sizeof(uint64_t)) {
    uint64_t word = 1;
    size_t end = first + sizeof word < count ? first + sizeof word : count;
    if (end - first == sizeof word)
      memcpy(&word, counters + first, sizeof word);
    for (size_t i = first; word && i < end; i++) {
      fresh |= counters[i] && target.feedback && feedback_note_edge(target.feedback, i);
      if (afl && counters[i]) {
        afl[1 + i % (AFL_MAP_SIZE - 1)] += counters[i];
        counters[i] = 0;
      }
    }
  }

  return fresh;
}

static bool pass_on_outcome(uint64_t outcome, bool keep) {
  outcome_counters[outcome % OUTCOME_COUNTERS] = keep;
  if (afl_map())
    afl_map()[AFL_MAP_SIZE - 1 - outcome % OUTCOME_COUNTERS] |= keep;
  return target.feedback && feedback_note_outcome(target.feedback, outcome);
}

// Returns whether the combination of outcomes, or any one finding, was new. An input that is too
// large, or on which a tool times out, is not kept: its offspring would take up all the time.
static bool judge(Arena *arena, const Case *input, bool *keep) {
  const Judgement *judgement = session_judge(&target.session, arena, JUDGE_QUICK, input, 1);
  if (judgement->missing_oracle)
    exit(judgement_complain(judgement, input->name));
  *keep = !judgement->bad_input && !judgement_timed_out(judgement);
  bool novel = pass_on_outcome(judgement_shape(judgement), *keep);
  VEC_FOR (finding, &judgement->findings)
    novel |= pass_on_outcome(finding_hash(finding), *keep);
  return novel;
}

// Returns whether the engine may keep the input.
static bool run(Arena *arena, const Case *input) {
  const char *broken = target.language->exercise ? target.language->exercise(arena, input) : NULL;
  if (broken && broken != FOR_OURS_ALONE) {
    fprintf(stderr, "SUMMARY: %s\n", broken);
    abort();
  }
  if (broken && target.session.language)
    return pass_on_coverage(false);
  bool keep = true, novel = target.session.language && judge(arena, input, &keep);
  novel |= pass_on_coverage(keep);
  if (target.feedback) {
    target.feedback->cases++;
    if (novel)
      file_write(str_format(arena, "%s%s", target_inbox_path(arena, target.inbox, input->text),
                            keep ? "" : SLOW_ENDING),
                 input->text);
  }
  return keep;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!target.language)
    set_up();
  Arena arena = {0};
  Case input;
  set_alarm(TARGET_CPU_SECONDS);
  bool keep =
      target_case(&arena, target.language, (Str){(const char *)data, size}, target.fixed, &input) &&
      run(&arena, &input);
  set_alarm(0);
  arena_free(&arena);
  return keep ? 0 : -1;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  if (!target.language)
    set_up();
  Rng rng = {seed};
  Arena arena = {0};
  Str mutant = rng_one_in(&rng, 4)
                   ? (Str){0}
                   : mutator_mutate(&target.mutator, &arena, &rng, (Str){(char *)data, size});
  bool fits = mutant.length && mutant.length <= capacity;
  if (fits)
    memcpy(data, mutant.data, mutant.length);
  arena_free(&arena);
  return fits ? mutant.length : LLVMFuzzerMutate(data, size, capacity);
}
