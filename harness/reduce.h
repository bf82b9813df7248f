// Shrinks cases while each keeps its finding.
#pragma once

#include "harness/session.h"

typedef struct Reduction {
  Case input;    // replaced by the simplest case found, without a first line of options
  uint64_t hash; // the finding_hash() to keep
} Reduction;

// With its own name, text and options, and nothing sought.
Case case_copy(Arena *arena, const Case *input);

// The reductions advance together, so that their candidates share batches. It ends early at
// `deadline` (in clock_seconds(); 0 for none) or on an interrupt, and then returns false.
bool reduce_all(const Session *session, Arena *arena, JudgeMode mode, Reduction *reductions,
                size_t count, double deadline);
