// What the two halves of matcher_generate() share.
#pragma once

#include "harness/matcher/matcher.h"

// Something that an instruction's operand can be declared as.
typedef struct GeneratedType {
  const char *name;
  const char *member; // if it is made of registers, one of them
  bool takes_integer;
  const struct GeneratedType *parts[2]; // of a compound operand
  bool parsed_whole;
} GeneratedType;

typedef struct Generator {
  Arena *arena;
  Rng *rng;
  Buffer out;
  bool may_slip; // whether this description is to have a mistake or two
  unsigned variant_count;
  const char *register_prefix;
  Names predicates, assembler_predicates, features, registers, register_spellings;
  VEC(const GeneratedType *) types;
} Generator;

static inline bool one_in(Generator *g, unsigned odds) {
  return rng_one_in(g->rng, odds);
}

// Whether to make a mistake here.
static inline bool slip(Generator *g) {
  return g->may_slip && one_in(g, 60);
}

#define WRITE(g, ...) buffer_format(&(g)->out, __VA_ARGS__)
#define PICK(g, ...) \
  ((const char *[]){__VA_ARGS__})[rng_below((g)->rng, COUNT_OF(((const char *[]){__VA_ARGS__})))]

// Instructions, and aliases of every kind.
void generate_instructions(Generator *g);
