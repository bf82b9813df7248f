// `difftest matcher` and `difftest fuzz matcher`: our match tables against llvm-tblgen's.
#pragma once

#include "harness/language.h"

extern const Language MATCHER_LANGUAGE;

// generate.c: a small target description, one def to a line; now and then a malformed one.
Str matcher_generate(Arena *arena, Rng *rng);

// simplify.c
void matcher_simplify(Arena *arena, const Case *input, Simplifications *steps);

// exercise.c
const char *matcher_exercise(Arena *arena, const Case *input);
