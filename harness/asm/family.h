// Groups mnemonics as the MIPS description groups its macros.
#pragma once

#include "harness/asm/program.h"

// The extension or vendor's CPU that every form of the mnemonic needs, or NULL.
const char *statement_extension(Arena *arena, const Statement *statement);

// The kind of macro that the mnemonic has, as the macros of one kind share their code; or NULL.
const char *statement_macro_family(Arena *arena, const Statement *statement);

// The same, or else the mnemonic itself.
const char *statement_family(Arena *arena, const Statement *statement);
