// Groups mnemonics as the MIPS description groups its macros.
#pragma once

#include "harness/asm/program.h"

// The kind of macro that the mnemonic has, as the macros of one kind share their code; or else the
// mnemonic itself.
const char *statement_family(Arena *arena, const Statement *statement);
