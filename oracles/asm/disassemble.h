// Instructions as text, for showing each tool's code.
#pragma once

#include "oracles/asm/assembler.h"

typedef struct Disassembled {
  uint8_t size;
  Str text; // empty if it does not decode
} Disassembled;

typedef VEC(Disassembled) Disassembly;

// Uses the hosted LLVM, through the worker of `llvm`. The result is empty if that fails.
Disassembly llvm_disassemble(Assembler *llvm, Arena *arena, const AsmTarget *target, bool micromips,
                             Str code);
