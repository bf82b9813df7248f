// Starting GNU as is nearly all the cost of a case that is judged by itself, so it is started only
// for those on which ours and LLVM differ in a way that this process has not yet seen.
#include "harness/asm/session.h"

typedef struct Screened {
  uint64_t count;
  bool is_real; // GNU as has borne it out
} Screened;

static Screened *screened_for(AsmSession *session, const Finding *finding) {
  uint64_t key = finding_hash(finding);
  VEC_FOR (construct, &finding->constructs)
    key = hash_combine(key, str_hash(str_of(*construct)));
  IntMapEntry *entry = int_map_entry(&session->arena, &session->screened, key);
  if (!entry->value)
    entry->value = ARENA_NEW(&session->arena, Screened);
  return entry->value;
}

// What GNU as did not bear out gets another chance at its 4th, 16th, 64th, ... showing.
static bool has_news(AsmSession *session, const Judgement *judgement) {
  bool news = false;
  VEC_FOR (finding, &judgement->findings) {
    Screened *screened = screened_for(session, finding);
    uint64_t count = ++screened->count;
    news |= verdict_is_mismatch(finding->verdict) && !screened->is_real &&
            __builtin_popcountll(count) == 1 && __builtin_ctzll(count) % 2 == 0;
  }
  return news;
}

void screen_note_findings(AsmSession *session, const Judgement *judgement) {
  VEC_FOR (finding, &judgement->findings)
    screened_for(session, finding)->is_real = true;
}

// No tool can stand in for another version of LLVM.
static bool can_screen(const AsmSession *session) {
  VEC_FOR (tool, &session->assemblers)
    if (tool->kind->family != FAMILY_GAS && !tool->hosted)
      return false;
  return true;
}

static bool shows_news(AsmSession *session, Arena *arena, const Case *input) {
  Judgement imitated = {0};
  session->screening = true;
  judge_alone(session, arena, JUDGE_QUICK, input, &imitated);
  session->screening = false;
  return has_news(session, &imitated);
}

void screen_alone(AsmSession *session, Arena *arena, const Case *input, size_t position,
                  Judgement *judgement) {
  // The faults of GNU as alone show only in these.
  enum { CASES_FOR_EACH_SAMPLE = 40, WITHOUT_A_SCREEN = 16 };
  bool screens = can_screen(session);
  bool is_sample = position % (screens ? CASES_FOR_EACH_SAMPLE : WITHOUT_A_SCREEN) == 0;
  if (is_sample || (screens && shows_news(session, arena, input)))
    judge_alone(session, arena, JUDGE_QUICK, input, judgement);
  screen_note_findings(session, judgement);
  // What is news depends on earlier cases, and the count of cases must not.
  if (!is_sample)
    judgement->bad_input = "it was only screened";
}
