// Structure-aware mutation for the fuzzing engines: pieces of freshly generated cases are grafted
// onto the input, line by line and token by token.
#pragma once

#include "harness/session.h"

typedef struct Mutator {
  Session session;
  const CaseOptions *fixed; // for the generator
  Arena arena;              // of the pool
  Cases pool;               // standalone cases
  size_t uses;
  bool can_generate;
} Mutator;

Mutator mutator_open(const Language *language, const Tools *tools, const CaseOptions *fixed);
void mutator_close(Mutator *mutator);

// A NUL follows the result.
Str mutator_mutate(Mutator *mutator, Arena *arena, Rng *rng, Str input);

// Up to `count` fresh standalone cases.
Cases mutator_generate(Mutator *mutator, Arena *arena, Rng *rng, size_t count);

// Takes a word, a number or one other character from the front of `rest`, after any white space.
Str next_token(Str *rest);
