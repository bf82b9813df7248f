// The differences between two models of a matcher.
#pragma once

#include "harness/matcher/faults.h"

// The first difference of its kind.
typedef struct MatcherDifference {
  const char *aspect;        // "order of entries", "register names", ...
  const char *subject;       // "'add' in variant 0", "register R1", ...
  Str sides[2];              // what each says of it, a line for each thing
  const TdRecord *record;    // where it comes from in the first model, or NULL
  size_t count;              // of subjects that differ in this aspect
  const MatcherFault *fault; // LLVM's, if a known one accounts for it
} MatcherDifference;

typedef VEC(MatcherDifference) MatcherDifferences;

// The first is ours.
MatcherDifferences matcher_compare(Arena *arena, const Matcher *first, const Matcher *second);
