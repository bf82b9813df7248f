// Compares today's judgement of a stored case with the verdicts recorded for it: the main one, and
// those in "other_versions".
#pragma once

#include "harness/campaign/record.h"

typedef enum {
  REPLAY_HOLDS,
  REPLAY_FIXED_UPSTREAM,
  REPLAY_FIXED_IN_OURS,
  // The rest are failures.
  REPLAY_OURS_REGRESSED,
  REPLAY_CHANGED,
  REPLAY_UNREADABLE,
  REPLAY_RESULT_COUNT
} ReplayResult;

const char *replay_result_name(ReplayResult result);

// {"llvm": "22.1.8", "gas": "2.40"}, for the chosen tools that are installed.
json_t *current_versions(Arena *arena, const Tools *tools);

// `record` is finding.json, or NULL for a seed, which only must not blame ours. `expected` is set
// to the recorded verdict that applied.
ReplayResult regression_check(Arena *arena, json_t *record, json_t *versions,
                              const Judgement *judgement, Finding *expected);

// Puts `today` into `record` for the versions that it names, beside what other versions gave.
void regression_record(json_t *record, json_t *today);
