// Random TableGen programs: most are well typed, and the rest are one slip away from it.
#pragma once

#include "harness/rng.h"
#include "impl/support/str.h"

Str tablegen_generate(Arena *arena, Rng *rng);
