// The reducer's steps within lines of assembly, and for the target.
#pragma once

#include "harness/language.h"

void asm_simplify(Arena *arena, const Case *input, Simplifications *steps);
