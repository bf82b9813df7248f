// Groups mnemonics as the MIPS description groups its macros, and directives by their job.
#pragma once

#include "harness/asm/program.h"

// `words` has spaces between them.
bool has_word(const char *words, Str word);

// The extension or vendor's CPU that every form of the mnemonic needs, or NULL.
const char *statement_extension(Arena *arena, const Statement *statement);

// The kind of macro that the mnemonic has, as the macros of one kind share their code; or NULL.
const char *statement_macro_family(Arena *arena, const Statement *statement);

// The same, or the kind of directive; or else the mnemonic or directive itself.
const char *statement_family(Arena *arena, const Statement *statement);
