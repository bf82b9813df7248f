// Layouts that MLIR's records lack, because MLIR reads those instructions with code of its own.
// A layout is words: T (result type), R (result), i (<id>), n (literal), s (string), or an enum's
// name, with '#' before it if an <id> holds it; each may end in '?' (optional) or '*' (any number).
#pragma once

#include <stdint.h>

// NULL if there is none.
const char *spirv_core_layout(const char *instruction);

// What follows a value of an enum, or one bit of a mask; NULL for an enum with no parameters.
const char *spirv_parameter_layout(const char *enumeration, const char *case_name);
