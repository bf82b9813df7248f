// Compares today's judgement of a stored case with the verdicts recorded for it: the main one, and
// those in "other_versions".
#pragma once

#include "harness/campaign/record.h"
#include "harness/session.h"

typedef enum {
  REPLAY_HOLDS,
  REPLAY_FIXED_UPSTREAM,
  REPLAY_FIXED_IN_OURS,
  REPLAY_NOT_RUN, // a tool that it needs is missing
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

// The finding with the verdict and blame of `expected`, or NULL. The cause is left out: its wording
// may change from one release or tool version to the next.
const Finding *regression_finding(const Judgement *judgement, const Finding *expected);

// stored_finding_make(), with the tools' versions even where they agree.
StoredFinding regression_make(Arena *arena, const Session *session, const Case *input,
                              const Judgement *judgement, const Finding *finding);

// Puts `today` into `record` for the versions that it names, beside what other versions gave.
void regression_record(json_t *record, json_t *today);
// The same, but the main verdict always stays.
void regression_record_other(json_t *record, json_t *today);
