// Makes MIR cases from the grammar and a target's vocabulary, and by mutating llc's output.
#pragma once

#include "harness/mir/session.h"

// A target's grammar and seeds, ready for use.
typedef struct MirStock {
  Map symbols;
  StrVec seeds;
} MirStock;

MirStock *mir_stock_make(Arena *arena, const MirVocabulary *vocabulary);

// A whole file.
Str mir_generate_file(Arena *arena, Rng *rng, const MirStock *stock);
// One of a rule's expansions, or of the vocabulary's names of a kind; empty if there is none.
Str mir_generate_piece(Arena *arena, Rng *rng, const MirStock *stock, const char *symbol);

// Changes a token or a line of the machine functions.
Str mir_mutate(Arena *arena, Rng *rng, const MirStock *stock, Str text);

const char *mir_generate(void *session, Arena *arena, Rng *rng, const CaseOptions *fixed,
                         size_t count, Cases *cases);
void mir_simplify(Arena *arena, const Case *input, Simplifications *steps);
