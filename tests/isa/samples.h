// Valid statements for each machine instruction in the description.
#pragma once

#include "impl/support/str.h"

enum { SAMPLES = 6 };

typedef struct Sample {
  const char *form, *text;
} Sample;

typedef VEC(Sample) Samples;

// SAMPLES for each form that the CPU has with `ases`, which commas separate.
Samples sample_forms(Arena *arena, const char *cpu, const char *ases, bool new_abi);
