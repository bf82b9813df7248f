// The decoders' part of --deep.
#pragma once

#include "harness/asm/comparison.h"

// Has the decoders read back the program's code. Returns NULL, or why a tool cannot be run.
const char *check_decoders(Comparison *comparison);
