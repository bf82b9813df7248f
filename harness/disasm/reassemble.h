// Assembles many single statements at once.
#pragma once

#include "oracles/asm/assembler.h"
#include "oracles/decoders/disassembler.h"

// Fills in each statement's word, which has no size if the tool rejects the statement or makes more
// than one instruction of it. Returns NULL, or why the tool cannot be run.
const char *reassemble(Assembler *tool, Arena *arena, const AsmTarget *target,
                       const Names *statements, Word *words);
