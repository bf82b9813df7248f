// Our assembler alone, for the fuzz targets.
#pragma once

#include "harness/case.h"

// Returns NULL, FOR_OURS_ALONE, or the property that failed.
const char *asm_exercise(Arena *arena, const Case *input);
