// Keeps statements like those that have crashed or hung a tool out of batches. Each crash there
// costs a search, and a campaign would otherwise spend its time finding the same ones again.
#pragma once

#include "harness/asm/assembly.h"

typedef struct Quarantine {
  Arena *arena;
  Map kinds;      // from a mnemonic or directive to its shapes of operands
  uint64_t cases; // judged so far
  bool closed;    // it takes in nothing
} Quarantine;

// Each kind is held for a while, and longer each time: one that seldom crashes is soon back.
void quarantine_breakdowns(Quarantine *quarantine, const Program *program,
                           const Assembly *assemblies, size_t count);
bool quarantine_holds(const Quarantine *quarantine, Arena *scratch, const Statement *statement);
