// The statements that a decoder's text may stand for.
#pragma once

#include "harness/disasm/dictionary.h"

// The name that takes the place of an address.
#define SPELLED_TARGET "target"

// The text, ready to assemble, and the other readings of an alias that has several encodings.
Names spellings_of(Arena *arena, Str text, Word word, const WordMeaning *meaning, bool micromips);

// The statement with each general register's name turned into its number; NULL if it has none.
const char *spelling_with_numbers(Arena *arena, const char *statement);

// Reads the last operand as a number.
bool spelled_number(Str text, int64_t *number);

Str spelled_mnemonic(Str text);
