#include "harness/campaign/backlog.h"

static uint64_t *taken_of_kind(Backlog *backlog, const Finding *finding) {
  Finding kind = {.verdict = finding->verdict, .blame = finding->blame, .cause = ""};
  IntMapEntry *entry = int_map_entry(&backlog->arena, &backlog->kinds, finding_hash(&kind));
  if (!entry->value)
    entry->value = ARENA_NEW(&backlog->arena, uint64_t);
  return entry->value;
}

// The first few of each kind come first, so that a flood of one does not hold up another. After
// them, what shows often is likely to meet users, and a tenfold count is worth a worse verdict.
static uint64_t urgency(const Candidate *candidate) {
  enum { FIRST_FEW = 3, WORTH_OF_THE_WORST = 10 };
  uint64_t worth = candidate->sightings * (candidate->is_of_the_worst ? WORTH_OF_THE_WORST : 1);
  return *candidate->taken_of_its_kind < FIRST_FEW ? UINT64_MAX / 2 + worth : worth;
}

void backlog_add(Backlog *backlog, const Case *input, const Finding *finding) {
  Arena *arena = &backlog->arena;
  uint64_t hash = finding_hash(finding);
  Candidate candidate = {.reduction = {case_copy(arena, input), hash},
                         .signature = finding_signature(arena, finding),
                         .sightings = 1,
                         .taken_of_its_kind = taken_of_kind(backlog, finding),
                         .is_of_the_worst = finding->verdict >= VERDICT_WRONG_CODE,
                         .waits = true};
  int_map_entry(arena, &backlog->by_hash, hash)->value =
      arena_copy(arena, &candidate, sizeof candidate);
  backlog->waiting++;
}

bool backlog_improve(Backlog *backlog, const Case *input, uint64_t hash) {
  Candidate *candidate = int_map_get(&backlog->by_hash, hash);
  if (!candidate || !candidate->waits)
    return false;
  candidate->sightings++;
  if (input->text.length < candidate->reduction.input.text.length)
    candidate->reduction.input = case_copy(&backlog->arena, input);
  return true;
}

Candidates backlog_take(Backlog *backlog, Arena *arena, size_t most) {
  Candidates taken = {0};
  while (taken.count < most) {
    Candidate *first = NULL;
    VEC_FOR (entry, &backlog->by_hash.entries) {
      Candidate *candidate = entry->value;
      if (candidate->waits && (!first || urgency(candidate) > urgency(first)))
        first = candidate;
    }
    if (!first)
      break;
    first->waits = false;
    ++*first->taken_of_its_kind;
    backlog->waiting--;
    VEC_PUSH(arena, &taken, *first);
  }
  return taken;
}

void backlog_free(Backlog *backlog) {
  arena_free(&backlog->arena);
  *backlog = (Backlog){0};
}
