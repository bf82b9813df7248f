// Without RELA, the addend of a %hi is split between its field and that of the %lo after it in the
// relocation table.
#pragma once

#include "impl/mips/core/core.h"

// Moves each relocation marked FIXUP_NEEDS_LOW in front of a %lo of the same symbol, and gives it
// that one's addend. The %lo is the one with the least addend that is not below its own; of equal
// ones, the last that has no %hi yet, or else the first.
void pair_high_with_low(Arena *arena, Fixups *fixups);
