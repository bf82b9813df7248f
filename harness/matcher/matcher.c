// Judges a target description: builds our matcher, reads each LLVM's back, and compares them.
#include "harness/matcher/matcher.h"

#include "harness/matcher/compare.h"
#include "harness/matcher/read_back.h"
#include "harness/tablegen/trial.h"
#include "impl/matcher/emit.h"
#include "oracles/folder.h"

// The C is not compared, but writing it can fail too.
static const void *build(const TdRecords *records, Diagnostics *diagnostics) {
  const Matcher *matcher = matcher_build(target_read(records, diagnostics));
  emit_match_tables(matcher, &(Buffer){.arena = matcher->target->arena});
  return matcher;
}

static void blame(Trial *trial, const Peer *peer, const MatcherFault *fault, Finding *finding) {
  finding->cause = fault->cause;
  VEC_PUSH(trial->arena, &finding->blame, peer->llvm->name);
  VEC_PUSH(trial->arena, &finding->evidence, fault->evidence);
}

static void add_difference(Trial *trial, Peer *peer, const MatcherDifference *difference) {
  Arena *arena = trial->arena;
  Finding *finding = trial_add_finding(trial, peer, VERDICT_DIFFERS, difference->aspect,
                                       difference->sides[0], difference->sides[1]);
  finding->summary = str_format(
      arena, "Different %s for %s%s.", difference->aspect, difference->subject,
      difference->count > 1 ? str_format(arena, ", and in %zu more", difference->count - 1) : "");
  trial_locate(trial, difference->record ? difference->record->location : 0, finding);
  if (difference->fault)
    blame(trial, peer, difference->fault, finding);
}

static void compare(Trial *trial, Peer *peer) {
  const MatcherFault *fault = matcher_text_fault(peer->outcome.artefact);
  if (fault) {
    Finding *finding =
        trial_add_finding(trial, peer, VERDICT_DIFFERS, NULL, STR("tables"), STR("invalid C++"));
    finding->summary = str_format(trial->arena, "%s %s.", peer->llvm->name, fault->cause);
    blame(trial, peer, fault, finding);
  }
  const char *problem;
  const Matcher *theirs =
      matcher_read_back(trial->sources.arena, peer->outcome.artefact, trial->product, &problem);
  if (!theirs) {
    VEC_PUSH(trial->arena, &trial->judgement->not_compared,
             str_format(trial->arena, "%s's matcher, which cannot be read back: %s",
                        peer->llvm->name, problem));
    return;
  }
  MatcherDifferences differences = matcher_compare(trial->sources.arena, trial->product, theirs);
  VEC_FOR (difference, &differences)
    add_difference(trial, peer, difference);
}

static const Subject MATCHERS = {
    .backend = "-gen-asm-matcher", .build = build, .compare = compare, .explain = matcher_explain};

static void *open_session(const Tools *tools) {
  return trial_open(&MATCHERS, tools);
}

// The intrinsics are nine tenths of Target.td, and a macro of LLVM's own leaves them out. It is no
// line of a generated case, since the reducer would drop that and pay for them from then on.
static void judge(void *session, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                  Judgement *judgements) {
  for (size_t i = 0; i < count; i++) {
    Case input = cases[i];
    CaseOptions options = *input.options;
    if (input.generated) {
      options.defines = (Names){0};
      VEC_PUSH(arena, &options.defines, "TEST_INTRINSICS_SUPPRESS_DEFS");
    }
    input.options = &options;
    trial_judge(session, arena, mode, &input, 1, &judgements[i]);
  }
}

static const char *generate(void *context, Arena *arena, Rng *rng, const CaseOptions *fixed,
                            size_t count, Cases *cases) {
  const TrialSession *session = context;
  if (!is_folder(path_join(arena, session->llvm_includes, "llvm/Target")))
    return str_format(arena, "%s has no llvm/Target/Target.td; install that LLVM's -dev package",
                      session->llvm_includes);
  for (size_t i = 0; i < count; i++)
    VEC_PUSH(arena, cases,
             (Case){.name = "input.td",
                    .text = matcher_generate(arena, rng),
                    .options = fixed,
                    .generated = true});
  return NULL;
}

const Language MATCHER_LANGUAGE = {
    .name = "matcher",
    .endings = {".td"},
    .comment = "//",
    .timeout = 300,
    .batch_size = 2,
    .open = open_session,
    .close = trial_close,
    .judge = judge,
    .generate = generate,
    .simplify = matcher_simplify,
    .exercise = matcher_exercise,
};
