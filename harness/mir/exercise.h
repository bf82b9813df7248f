// The properties that ours must have on any bytes, for the standalone fuzz target.
#pragma once

#include "harness/case.h"

// A comment line that starts with this holds a line of a vocabulary. The target may start no LLVM
// to ask for one, and this way the engines mutate the vocabulary too.
#define MIR_VOCABULARY_MARK "#: "

// Returns NULL, or the property that failed.
const char *mir_exercise(Arena *arena, const Case *input);
