// Seeded random numbers (SplitMix64): the same on every machine. Rng rng = {seed};
#pragma once

#include "impl/support/vec.h"

#include <stdint.h>

typedef struct Rng {
  uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
  uint64_t bits = rng->state += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// From 0 to bound - 1.
static inline uint64_t rng_below(Rng *rng, uint64_t bound) {
  return (uint64_t)(((__uint128_t)rng_next(rng) * bound) >> 64);
}

// From low to high, both included.
static inline int64_t rng_between(Rng *rng, int64_t low, int64_t high) {
  uint64_t span = (uint64_t)high - (uint64_t)low + 1;
  return (int64_t)((uint64_t)low + (span ? rng_below(rng, span) : rng_next(rng)));
}

static inline bool rng_one_in(Rng *rng, uint64_t odds) {
  return rng_below(rng, odds) == 0;
}

// Two draws in one call's arguments happen in an order that depends on the compiler: avoid that.
#define RNG_PICK(rng, array) ((array)[rng_below(rng, COUNT_OF(array))])
#define RNG_PICK_VEC(rng, vec) ((vec)->items[rng_below(rng, (vec)->count)])
