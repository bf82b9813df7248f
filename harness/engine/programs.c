#include "harness/engine/programs.h"

#include <inttypes.h>

#include "harness/engine/target.h"

static const char *libfuzzer_command(Arena *arena, const char *target, uint32_t seed,
                                     Command *command) {
  // ASan keeps each allocation's stack for ever. A death is run again with whole stacks.
  VEC_PUSH(arena, &command->environment, "ASAN_OPTIONS=malloc_context_size=2");
  COMMAND_ADD(arena, command, target, "-dict=dictionary", "-artifact_prefix=failures/",
              "-verbosity=0", "-len_control=0", "-entropic_scale_per_exec_time=1", "-reload=0",
              "-rss_limit_mb=4096", str_format(arena, "-max_len=%d", LONGEST_ENGINE_INPUT),
              str_format(arena, "-timeout=%d", TARGET_WALL_SECONDS),
              str_format(arena, "-report_slow_units=%d", TARGET_WALL_SECONDS),
              str_format(arena, "-seed=%" PRIu32, seed), "seeds");
  return NULL;
}

static const char *afl_command(Arena *arena, const char *target, uint32_t seed, Command *command) {
  // Most turn off checks of a machine's tuning, which a campaign must not demand.
  static const char *const SETTINGS[] = {"AFL_NO_UI=1",
                                         "AFL_SKIP_CPUFREQ=1",
                                         "AFL_NO_AFFINITY=1",
                                         "AFL_FAST_CAL=1",
                                         "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
                                         "AFL_DISABLE_TRIM=1"};
  Names *environment = &command->environment;
  for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
    VEC_PUSH(arena, environment, SETTINGS[i]);
  VEC_PUSH(
      arena, environment,
      str_format(arena, "AFL_CUSTOM_MUTATOR_LIBRARY=%s", worker_path(arena, "libafl-mutator.so")));
  VEC_PUSH(arena, environment,
           str_format(arena, "DIFFTEST_MUTATOR=%s", worker_path(arena, "mutator")));
  const char *problem = NULL, *afl = find_program(arena, "afl-fuzz", "afl++", &problem);
  COMMAND_ADD(arena, command, afl, "-i", "seeds", "-o", "afl", "-x", "dictionary", "-G",
              str_format(arena, "%d", LONGEST_ENGINE_INPUT), "-t",
              str_format(arena, "%d000", TARGET_WALL_SECONDS), "-s",
              str_format(arena, "%" PRIu32, seed), "--", target);
  return problem;
}

const Engine LIBFUZZER = {LIBFUZZER_TARGET, libfuzzer_command, {"failures"}};
const Engine AFL = {AFL_TARGET, afl_command, {"afl/default/crashes", "afl/default/hangs"}};
