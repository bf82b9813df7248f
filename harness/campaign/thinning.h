// Spends less on causes already found: cases like those that have shown nothing but known findings,
// time after time, are mostly skipped.
#pragma once

#include "harness/case.h"
#include "harness/rng.h"

enum { THINNING_SLOTS = 1 << 20 };

// Zeroed, it skips nothing.
typedef struct Thinning {
  uint8_t streaks[THINNING_SLOTS]; // by the hash of a case's text without its numbers and registers
} Thinning;

void thinning_note(Thinning *thinning, const Case *input, bool showed_only_known);

// Removes the cases to be skipped. While candidates wait for lack of time, those include most
// cases that must be judged alone: they are dear, and would only add to the queue.
void thinning_apply(const Thinning *thinning, Rng *rng, bool has_backlog, Cases *cases);
