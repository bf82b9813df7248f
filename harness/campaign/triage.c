#include "harness/campaign/triage.h"

#include <malloc.h>
#include <math.h>

#include "harness/campaign/record.h"

enum { LONGEST_PROBE = 64, SMALLEST_WHOLE_BATCH = 16 };

typedef VEC(Reduction) Reductions;

// A crowded table shares a slot rather than grow, so memory stays bounded.
static struct Sighting *sighting_of(Sightings *sightings, uint64_t hash) {
  struct Sighting *slot = NULL;
  for (size_t probe = 0; probe < LONGEST_PROBE; probe++) {
    slot = &sightings->slots[(hash + probe) % SIGHTINGS];
    uint64_t held = slot->hash;
    if (held == hash || (!held && atomic_compare_exchange_strong(&slot->hash, &held, hash)) ||
        held == hash)
      break;
  }
  return slot;
}

void sightings_confirm(Sightings *sightings, uint64_t hash) {
  sighting_of(sightings, hash)->confirmed = true;
}

static bool is_first_sighting(Sightings *sightings, uint64_t hash) {
  struct Sighting *sighting = sighting_of(sightings, hash);
  return !sighting->count && atomic_fetch_add(&sighting->count, 1) == 0;
}

// A candidate that was not confirmed is tried again on its 4th, 16th, 64th, ... sighting: the
// next case with this signature may be real.
static bool claim(Sightings *sightings, uint64_t hash) {
  struct Sighting *sighting = sighting_of(sightings, hash);
  if (sighting->confirmed)
    return false;
  uint32_t count = ++sighting->count;
  return __builtin_popcount(count) == 1 && __builtin_ctz(count) % 2 == 0;
}

static void send_new_constructs(const Triage *triage, Arena *arena, const Finding *finding,
                                uint64_t hash) {
  VEC_FOR (construct, &finding->constructs)
    if (is_first_sighting(triage->sightings, hash_combine(hash, str_hash(str_of(*construct)))))
      jobs_send(triage->mailbox, MESSAGE_CONSTRUCT,
                str_of(str_format(arena, "%s %s", finding_signature(arena, finding), *construct)));
}

static void keep_if_novel(const Triage *triage, Arena *arena, const Case *input,
                          const Judgement *judgement) {
  if (!judgement_blames(judgement, "ours") &&
      is_first_sighting(triage->sightings, judgement_shape(judgement)))
    jobs_send(triage->mailbox, MESSAGE_CORPUS,
              case_standalone(arena, triage->session->language, input).text);
}

static void send_finding(const Triage *triage, Arena *arena, const Case *input,
                         const Judgement *judgement, const Finding *finding) {
  StoredFinding stored =
      stored_finding_make(arena, triage->session->language, input, judgement, finding);
  jobs_send(triage->mailbox, MESSAGE_FINDING, stored_finding_pack(arena, &stored));
  json_decref(stored.json);
  sightings_confirm(triage->sightings, finding_hash(finding));
}

typedef VEC(size_t) Indices;

static bool is_out_of_time(const Triage *triage) {
  return jobs_interrupted() || (triage->deadline && clock_seconds() >= triage->deadline);
}

// Reduces, judges each result as it will be stored, and sends what the stock tools show. `failed`
// gets the indices of those on which they do not show the finding.
static int reduce_and_confirm(const Triage *triage, Arena *arena, JudgeMode mode,
                              const Reductions *candidates, Indices *failed) {
  const Language *language = triage->session->language;
  size_t count = candidates->count;
  Reduction *reduced = arena_copy(arena, candidates->items, count * sizeof *reduced);
  // What was cut short is not stored: findings are minimal, and it will be found again.
  if (!reduce_all(triage->session, arena, mode, reduced, count, triage->deadline))
    return 0;
  for (size_t i = 0; i < count && !is_out_of_time(triage); i++) {
    Case input = case_standalone(arena, language, &reduced[i].input);
    const Judgement *judgement = session_judge(triage->session, arena, JUDGE_FULL, &input, 1);
    if (judgement->missing_oracle)
      return judgement_complain(judgement, input.name);
    const Finding *finding = judgement_find(judgement, reduced[i].hash);
    if (finding)
      send_finding(triage, arena, &input, judgement, finding);
    else
      VEC_PUSH(arena, failed, i);
  }
  return 0;
}

// The fast path and the stock tools disagree about this case, so only the latter are asked.
static int triage_slowly(const Triage *triage, Arena *arena, const Candidate *failure) {
  const Reduction *candidate = &failure->reduction;
  const Judgement *judgement =
      session_judge(triage->session, arena, JUDGE_FULL, &candidate->input, 1);
  Reductions real = {0};
  VEC_FOR (finding, &judgement->findings) {
    uint64_t hash = finding_hash(finding);
    // A batch may have given it another name.
    if (verdict_is_mismatch(finding->verdict) && judgement_find(judgement, hash) == finding &&
        (hash == candidate->hash ||
         (!sighting_of(triage->sightings, hash)->count && claim(triage->sightings, hash))))
      VEC_PUSH(arena, &real, (Reduction){candidate->input, hash});
  }
  Indices failed = {0};
  int status = reduce_and_confirm(triage, arena, JUDGE_FULL, &real, &failed);
  if (!judgement_worst(judgement) || failed.count)
    jobs_send(triage->mailbox, MESSAGE_UNCONFIRMED, str_of(failure->signature));
  return status;
}

// A short run is mostly for making cases. A longer one can afford to confirm all that it meets.
static bool has_had_its_share(const Triage *triage) {
  const double share = 0.15, short_run = 45, later_share = 0.5;
  double elapsed = clock_seconds() - triage->rationed_since;
  double allowed = share * elapsed + (later_share - share) * fmax(0, elapsed - short_run);
  return triage->rationed_since && triage->seconds_spent >= allowed;
}

static int triage_candidates(const Triage *triage, Arena *arena, const Candidates *candidates) {
  Reductions reductions = {0};
  VEC_FOR (candidate, candidates)
    VEC_PUSH(arena, &reductions, candidate->reduction);
  Indices failed = {0};
  int status = reduce_and_confirm(triage, arena, JUDGE_QUICK, &reductions, &failed);
  for (size_t i = 0; i < failed.count && !status && !is_out_of_time(triage); i++)
    status = triage_slowly(triage, arena, &candidates->items[failed.items[i]]);
  // The deadline may have cut any of them short.
  for (size_t i = 0; i < candidates->count && is_out_of_time(triage); i++)
    jobs_send(triage->mailbox, MESSAGE_WAITING, str_of(candidates->items[i].signature));
  return status;
}

static int work_on_backlog(Triage *triage) {
  // Reductions share their batches, but are stored only once all have ended.
  enum { AT_ONCE = 24 };
  int status = 0;
  while (!status && triage->backlog.waiting && !has_had_its_share(triage) &&
         !is_out_of_time(triage)) {
    Arena arena = {0};
    double started = clock_seconds();
    Candidates candidates = backlog_take(&triage->backlog, &arena, AT_ONCE);
    status = triage_candidates(triage, &arena, &candidates);
    triage->seconds_spent += clock_seconds() - started;
    arena_free(&arena);
    malloc_trim(0); // or the largest reduction would set the size of the job for good
  }
  if (!triage->rationed_since || !triage->backlog.waiting)
    triage_finish(triage);
  return status;
}

void triage_finish(Triage *triage) {
  VEC_FOR (entry, &triage->backlog.by_hash.entries) {
    const Candidate *candidate = entry->value;
    if (candidate->waits)
      jobs_send(triage->mailbox, MESSAGE_WAITING, str_of(candidate->signature));
  }
  backlog_free(&triage->backlog);
}

// A generator's case may be bad input now and then, but a whole batch means bad options.
static int check_judged(const Judgement *judgements, size_t count, size_t *judged) {
  *judged = 0;
  for (size_t i = 0; i < count; i++) {
    if (judgements[i].missing_oracle)
      return complain(EXIT_NO_ORACLE, "%s", judgements[i].missing_oracle);
    *judged += !judgements[i].bad_input;
  }
  return count >= SMALLEST_WHOLE_BATCH && !*judged
             ? complain(EXIT_USAGE, "%s", judgements[0].bad_input)
             : 0;
}

static void sift(Triage *triage, Arena *arena, const Case *input, const Judgement *judgement) {
  bool has_known = false, has_new = false;
  VEC_FOR (finding, &judgement->findings) {
    if (!verdict_is_mismatch(finding->verdict))
      continue;
    uint64_t hash = finding_hash(finding);
    send_new_constructs(triage, arena, finding, hash);
    bool is_new = !backlog_improve(&triage->backlog, input, hash) && claim(triage->sightings, hash);
    if (is_new)
      backlog_add(&triage->backlog, input, finding);
    *(is_new ? &has_new : &has_known) = true;
  }
  if (judgement->bad_input)
    return;
  if (triage->keeps_corpus)
    keep_if_novel(triage, arena, input, judgement);
  if (triage->thinning)
    thinning_note(triage->thinning, input, has_known && !has_new);
}

int triage_batch(Triage *triage, Arena *arena, const Case *cases, size_t count, size_t *judged) {
  const Judgement *judgements = session_judge(triage->session, arena, JUDGE_QUICK, cases, count);
  int status = check_judged(judgements, count, judged);
  for (size_t i = 0; i < count && !status; i++)
    sift(triage, arena, &cases[i], &judgements[i]);
  return status ? status : work_on_backlog(triage);
}
