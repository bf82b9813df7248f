// The distance that CPUs without interlocks, and release 6's forbidden slots, demand between
// instructions.
#pragma once

#include "impl/mips/target/state.h"

bool hazards_possible(const Assembler *as);

static inline bool has_load_delay(const Assembler *as) {
  return !HAS(as, Mips2) && !HAS(as, MicroMips);
}

static inline void history_add(History *history, Issued issued) {
  for (size_t i = HISTORY_LENGTH - 1; i; i--)
    history->recent[i] = history->recent[i - 1];
  history->recent[0] = issued;
}

// The nops needed before `next`, which is NULL if it may be anything. The latest `ignored`
// instructions fill time, but cause no hazard.
unsigned hazard_nops(const Assembler *as, const History *history, const Issued *next,
                     unsigned ignored);

// Whether the latest instruction can move into the delay slot of `branch`, as far as registers,
// widths and hazards go.
bool can_fill_slot(const Assembler *as, const History *history, const Issued *branch);
