// The reducer's steps for TableGen text.
#pragma once

#include "harness/language.h"

void tablegen_simplify(Arena *arena, const Case *input, Simplifications *steps);
