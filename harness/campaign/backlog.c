#include "harness/campaign/backlog.h"

// Each mixture of verdict and blame has its own queue, and they take turns, so that a flood of one
// kind does not hold up another. The worst verdicts get more turns.
static uint64_t take_turn(Backlog *backlog, const Finding *finding) {
  enum { TURNS_FOR_THE_WORST = 4 };
  Finding kind = {.verdict = finding->verdict, .blame = finding->blame, .cause = ""};
  IntMapEntry *entry = int_map_entry(&backlog->arena, &backlog->kinds, finding_hash(&kind));
  if (!entry->value)
    entry->value = ARENA_NEW(&backlog->arena, uint64_t);
  return *(uint64_t *)entry->value +=
         finding->verdict >= VERDICT_WRONG_CODE ? 1 : TURNS_FOR_THE_WORST;
}

void backlog_add(Backlog *backlog, const Case *input, const Finding *finding) {
  Arena *arena = &backlog->arena;
  uint64_t hash = finding_hash(finding);
  Candidate candidate = {.reduction = {case_copy(arena, input), hash},
                         .signature = finding_signature(arena, finding),
                         .turn = take_turn(backlog, finding),
                         .waits = true};
  int_map_entry(arena, &backlog->by_hash, hash)->value =
      arena_copy(arena, &candidate, sizeof candidate);
  backlog->waiting++;
}

bool backlog_improve(Backlog *backlog, const Case *input, uint64_t hash) {
  Candidate *candidate = int_map_get(&backlog->by_hash, hash);
  if (!candidate || !candidate->waits)
    return false;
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
      if (candidate->waits && (!first || candidate->turn < first->turn))
        first = candidate;
    }
    if (!first)
      break;
    first->waits = false;
    backlog->waiting--;
    VEC_PUSH(arena, &taken, *first);
  }
  return taken;
}

void backlog_free(Backlog *backlog) {
  arena_free(&backlog->arena);
  *backlog = (Backlog){0};
}
