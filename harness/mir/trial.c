#include "harness/mir/trial.h"

#include "harness/mir/hearing.h"

// What llc may take for a generated case, which is small, and for one that hung the worker.
static const double GENERATED_SECONDS = 5, HUNG_SECONDS = 0.4;

bool mir_find_llc(Arena *arena, const MirSession *session, const Llvm *llvm, const char *triple,
                  Llc *llc, Judgement *judgement) {
  *llc = (Llc){find_llvm_program(arena, llvm, "llc", &judgement->missing_oracle), triple,
               session->tools->limits};
  return llc->path;
}

void mir_merge_finding(Arena *arena, Judgement *judgement, const Finding *finding) {
  VEC_FOR (earlier, &judgement->findings) {
    if (finding_hash(earlier) != finding_hash(finding))
      continue;
    VEC_FOR (tool, &finding->blame)
      names_add(arena, &earlier->blame, *tool);
    VEC_FOR (construct, &finding->constructs)
      names_add(arena, &earlier->constructs, *construct);
    return;
  }
  VEC_PUSH(arena, &judgement->findings, *finding);
}

static void hear_ours(Arena *arena, JudgeMode mode, const MirTrial *trial) {
  Judgement *judgement = trial->judgement;
  const OurReading *ours = &trial->ours;
  VEC_PUSH(arena, &judgement->tools, (ToolResult){.name = "ours", .status = ours->status});
  if (ours->status == TOOL_CRASHED || ours->status == TOOL_TIMEOUT) {
    bool crashed = ours->status == TOOL_CRASHED;
    judgement_add(arena, judgement, crashed ? VERDICT_CRASH : VERDICT_TIMEOUT, "ours",
                  "reading MIR")
        ->summary = crashed ? "Ours crashes." : "Ours does not finish.";
  } else if (ours->broken_property) {
    const char *cause = str_copy(arena, str_of(ours->broken_property));
    judgement_add(arena, judgement, VERDICT_ROUND_TRIP, "ours", cause)->summary =
        str_format(arena, "Ours does not read back what it printed (%s).", cause);
  } else if (ours->status == TOOL_REJECTED && mode == JUDGE_FULL) {
    Buffer messages = {.arena = arena};
    VEC_FOR (diagnostic, &ours->diagnostics)
      diagnostic_render(diagnostic, &messages);
    judgement->messages = buffer_str(&messages);
  }
}

// Two tools make no majority. With more, an LLVM that stands alone is blamed.
static void conclude(Arena *arena, MirHearing *hearings, size_t count, Judgement *judgement) {
  size_t agreeing = 0;
  for (size_t i = 0; i < count; i++)
    agreeing += hearings[i].agrees;
  for (MirHearing *hearing = hearings; hearing != hearings + count; hearing++) {
    VEC_FOR (finding, &hearing->found.findings) {
      if (finding->verdict == VERDICT_ACCEPTANCE && !finding->blame.count && agreeing &&
          agreeing == count - 1) {
        VEC_PUSH(arena, &finding->blame, hearing->llvm->name);
        VEC_PUSH(arena, &finding->evidence, "Every other tool agrees with ours.");
      }
      mir_merge_finding(arena, judgement, finding);
    }
    VEC_PUSH(arena, &judgement->tools,
             (ToolResult){.name = hearing->llvm->name, .status = hearing->status});
  }
}

// Ours reads the linked LLVM's MIR, and has no vote on what another version printed.
static bool is_other_dialect(const MirTrial *trial) {
  return trial->author && !trial->author->linked;
}

static double seconds_for_llc(const MirSession *session, const MirTrial *trial, const Llvm *llvm) {
  bool hung = llvm->linked && trial->llvm.end == READING_HANG;
  double most = session->tools->limits.seconds, enough = most;
  if (trial->generated)
    enough = hung ? HUNG_SECONDS : GENERATED_SECONDS;
  else if (hung && trial->pace)
    enough = mir_pace_seconds(trial->pace, trial->text.length);
  return enough < most ? enough : most;
}

static void judge_trial(MirSession *session, Arena *arena, JudgeMode mode, MirTrial *trial) {
  Judgement *judgement = trial->judgement;
  if (trial->ours.refusal) {
    judgement->bad_input = str_copy(arena, str_of(trial->ours.refusal));
    return;
  }
  if (!is_other_dialect(trial))
    hear_ours(arena, mode, trial);
  VEC(MirHearing) hearings = {0};
  VEC_FOR (llvm, &session->tools->llvm) {
    if (trial->author && llvm != trial->author)
      continue;
    MirHearing hearing = {arena, mode, trial, llvm, .reading = trial->llvm};
    if ((mode == JUDGE_FULL || !llvm->linked) &&
        !mir_find_llc(arena, session, llvm, trial->host->triple, &hearing.llc, judgement))
      return;
    hearing.llc.limits.seconds = seconds_for_llc(session, trial, llvm);
    if (!llvm->linked)
      hearing.reading = llc_round_trip(arena, &hearing.llc, trial->text);
    mir_hear(&hearing);
    if (mode == JUDGE_FULL && llvm->linked && hearing.found.findings.count)
      mir_confirm(&hearing);
    VEC_PUSH(arena, &hearings, hearing);
  }
  conclude(arena, hearings.items, hearings.count, judgement);
}

// The trials share a host.
static void judge_together(MirSession *session, Arena *arena, JudgeMode mode, MirTrial *trials,
                           size_t count) {
  bool linked = false;
  VEC_FOR (llvm, &session->tools->llvm)
    linked |= llvm->linked;
  VEC(MirRequest) requests = {0};
  for (MirTrial *trial = trials; trial != trials + count; trial++) {
    OurReading *ours = &trial->ours;
    trial->pace = trial->generated                     ? MIR_PACE_HURRIED
                  : session->tools->timeout_is_default ? MIR_PACE_PATIENT
                                                       : MIR_PACE_FREE;
    if (is_other_dialect(trial))
      continue;
    mir_read_ours(&session->ours, trial->name, trial->text, &trial->host->vocabulary,
                  trial->checks_our_printer, ours);
    if (!linked || ours->refusal)
      continue;
    // If ours objects, what LLVM's verifier says decides whether they agree.
    char task = trial->checks_llvm_printer || ours->status != TOOL_ACCEPTED ? MIR_TASK_ROUND_TRIP
                                                                            : MIR_TASK_READ;
    VEC_PUSH(arena, &requests, (MirRequest){trial->text, task, trial->pace, &trial->llvm});
    if (ours->printed.length)
      VEC_PUSH(arena, &requests,
               (MirRequest){ours->printed, MIR_TASK_READ, trial->pace, &trial->llvm_on_ours});
  }
  const char *problem = mir_host_read(trials->host, arena, requests.items, requests.count);
  for (MirTrial *trial = trials; trial != trials + count; trial++)
    if (!(trial->judgement->missing_oracle = problem))
      judge_trial(session, arena, mode, trial);
  arena_reset(&session->ours);
}

void mir_judge_trials(MirSession *session, Arena *arena, JudgeMode mode, MirTrial *trials,
                      size_t count) {
  enum { MOST_BYTES_TOGETHER = 1 << 20 };
  for (size_t first = 0, end; first < count; first = end) {
    size_t bytes = trials[first].text.length;
    for (end = first + 1;
         end < count && trials[end].host == trials[first].host && bytes < MOST_BYTES_TOGETHER;
         end++)
      bytes += trials[end].text.length;
    judge_together(session, arena, mode, trials + first, end - first);
  }
}
