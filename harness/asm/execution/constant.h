// The value of an operand that is a constant expression, worked out apart from every assembler.
#pragma once

#include "harness/asm/program.h"

// Where an operand stands: a statement, and how many precede it in its array.
typedef struct Scope {
  const Statement *statement;
  size_t earlier;
} Scope;

// False unless every dialect gives the text the same value. It may use names that are set earlier.
bool constant_of(Scope scope, Str text, int64_t *value);

// The same for one symbol plus a constant, however that is spelt.
bool symbol_and_addend_of(Scope scope, Str text, Str *symbol, int64_t *addend);
