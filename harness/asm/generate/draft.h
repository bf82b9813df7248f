// One case while it is being written.
#pragma once

#include "harness/asm/generate/targets.h"
#include "impl/support/buffer.h"
#include "impl/support/map.h"

typedef struct Draft {
  const GenerationTarget *target;
  Rng *rng;
  Map rules;      // the grammar
  size_t number;  // ends every name, so that cases can share a file
  unsigned names; // made so far
  unsigned depth; // of rules within rules
  bool alone;     // see Case
  // The case is these four in order. Operands put the definitions that they need around the body.
  Buffer first, before, body, after;
  uint8_t favourites[3]; // registers that recur, so that statements depend on each other
} Draft;

Draft draft_open(Arena *arena, const GenerationTarget *target, Rng *rng);
// Appends the case, and leaves the draft empty for the next.
void draft_finish(Draft *draft, Cases *cases);

// Does nothing at the start of a line.
void draft_end_line(Draft *draft);
// Removes what the body has gained since it had `start` bytes, and returns a copy.
Str draft_take_from(Draft *draft, size_t start);
