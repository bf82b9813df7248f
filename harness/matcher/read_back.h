// Reads the C++ that llvm-tblgen -gen-asm-matcher writes back into our model of a matcher.
#pragma once

#include "impl/matcher/matcher.h"

// LLVM gives some registers only as numbers: `ours` supplies their names.
// Returns NULL and a `problem` if the text is not as LLVM 19 or 22 writes it.
const Matcher *matcher_read_back(Arena *arena, Str text, const Matcher *ours, const char **problem);
