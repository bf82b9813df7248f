// The candidates that a job has claimed and not yet reduced.
#pragma once

#include "harness/reduce.h"
#include "impl/support/map.h"

typedef struct Candidate {
  Reduction reduction;
  const char *signature;
  uint64_t sightings;
  uint64_t *taken_of_its_kind; // those with the same verdict and blame
  bool is_of_the_worst;
  bool waits;
} Candidate;

typedef VEC(Candidate) Candidates;

// Zeroed, it is empty. It holds one case for each signature, so its size is bounded.
typedef struct Backlog {
  Arena arena;
  IntMap by_hash; // to a Candidate
  IntMap kinds;   // from a verdict and blame to how many such have been taken
  size_t waiting;
} Backlog;

void backlog_add(Backlog *backlog, const Case *input, const Finding *finding);

// Whether a candidate with this hash waits. It then takes `input` if that is shorter, which saves
// steps of reduction.
bool backlog_improve(Backlog *backlog, const Case *input, uint64_t hash);

// Removes the `most` most urgent. Their cases last until backlog_free().
Candidates backlog_take(Backlog *backlog, Arena *arena, size_t most);

void backlog_free(Backlog *backlog);
