// Assembly cases, made from the MIPS description's tables. See Language for the contracts.
#pragma once

#include "harness/case.h"
#include "harness/rng.h"

// Most cases are one statement, valid or nearly so; the rest are small programs. Every name that a
// case defines ends in its place in `cases`.
const char *asm_generate(Arena *arena, Rng *rng, const CaseOptions *fixed, size_t count,
                         Cases *cases);

// Every form, with each operand in turn at each of its boundaries, on every target.
bool asm_enumerate(Arena *arena, uint64_t number, const CaseOptions *fixed, Cases *cases);
