// Runs the assembler on a text, for the tests.
#pragma once

#include "impl/mips/assembler.h"

typedef struct Run {
  Diagnostics diagnostics;
  Str messages; // as a user sees them
  Str object;   // empty if the text was rejected
} Run;

// `flags` are parted by blanks. The files "inner.s" and "loop.s" exist; the second includes itself.
Run run_assembler(Arena *arena, const char *flags, Str text);

// The bytes of the object's section, in hexadecimal.
Str section_in_hex(Arena *arena, Str object, const char *name);
