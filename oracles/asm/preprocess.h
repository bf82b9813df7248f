// Runs the C preprocessor over a .S file, with the macros that a compiler for the target defines.
#pragma once

#include "oracles/asm/target.h"
#include "oracles/process.h"

typedef struct Preprocessing {
  const AsmTarget *target;
  const char *name;
  Str text;
  Names includes, defines;
  Limits limits;
  // Afterwards, one of these:
  Str output;          // with line markers
  const char *errors;  // the preprocessor's messages
  const char *missing; // what to install
} Preprocessing;

void asm_preprocess(Arena *arena, Preprocessing *job);
