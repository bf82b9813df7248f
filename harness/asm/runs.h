// Markers cost the tools more than the code between them. In a long program, neighbouring
// instructions or data are therefore one statement, a run, until the tools differ on it.
#pragma once

#include "harness/asm/comparison.h"

// Cutting stops once a program has more statements than this, a run counting as one.
enum { MOST_STATEMENTS = 10 * 1000 * 1000 };

// As statements_split(), with runs.
Statements runs_split(Arena *arena, const AsmTarget *target, Str text, bool preprocessed);

// For each statement, whether it is a run that must be opened; NULL if none is.
// Before compare_assemblies(): those on or beside which a tool fails or differs.
const bool *runs_in_dispute(Comparison *comparison);
// After it has doubted some: those with a finding, or else all.
const bool *runs_in_doubt(const Comparison *comparison);

// The program with these runs cut into their statements.
Program runs_open(Arena *arena, const Program *program, const bool *chosen);
