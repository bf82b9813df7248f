#include "harness/mir/trial.h"

#include "harness/mir/explain.h"
#include "oracles/mir/protocol.h"

// What llc may take for a generated case, which is small, and for one that hung the worker.
static const double GENERATED_SECONDS = 5, HUNG_SECONDS = 0.4;

// One LLVM's part in a trial.
typedef struct Hearing {
  Arena *arena;
  JudgeMode mode;
  MirTrial *trial;
  const Llvm *llvm;
  Llc llc;
  MirReading reading;
  ToolStatus status;
  Judgement found;
  bool agrees; // with ours
} Hearing;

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

static void add_pane(Arena *arena, Finding *finding, const char *title, Str text) {
  VEC_PUSH(arena, &finding->panes, (Pane){title, str_of(str_copy(arena, text))});
}

static void leave_out(Hearing *hearing, const char *what, Str reason) {
  names_add(hearing->arena, &hearing->trial->judgement->not_compared,
            str_format(hearing->arena, "%s: %.*s", what, STR_ARG(reason)));
}

static const char *our_gist(const Hearing *hearing) {
  return mir_gist(hearing->arena, str_of(our_first_error(&hearing->trial->ours)->message));
}

static bool ours_rejects(const Hearing *hearing) {
  return hearing->trial->ours.status == TOOL_REJECTED;
}

static void add_difference(Hearing *hearing, Finding *finding, const MirDifference *difference,
                           const char *left, const char *right) {
  Arena *arena = hearing->arena;
  OurReading *ours = &hearing->trial->ours;
  const char *opcode = mir_difference_opcode(arena, difference);
  if (opcode)
    VEC_PUSH(arena, &finding->constructs, opcode);
  if (hearing->mode == JUDGE_QUICK)
    return;
  if (ours->status == TOOL_ACCEPTED)
    finding->line =
        source_position(&ours->sources, mir_difference_location(difference, &ours->tree)).line;
  finding->summary = str_format(arena, "%s, first at %s.", finding->summary,
                                mir_difference_path(arena, difference));
  add_pane(arena, finding, left, mir_difference_side(arena, difference, 0));
  add_pane(arena, finding, right, mir_difference_side(arena, difference, 1));
}

// Ours stops at its first error, which need not be where LLVM failed.
static bool fails_without_our_error(Hearing *hearing) {
  MirTrial *trial = hearing->trial;
  Str line = mir_line(trial->text, our_first_error(&trial->ours)->line);
  if (!line.length || !hearing->llvm->linked)
    return false;
  Str before = str_slice(trial->text, 0, line.data - trial->text.data);
  Str after = str_from(trial->text, before.length + line.length);
  MirReading reading = {0};
  Str text = str_of(str_format(hearing->arena, "%.*s%.*s", STR_ARG(before), STR_ARG(after)));
  mir_host_read(trial->host, hearing->arena, &(MirRequest){text, false, trial->generated, &reading},
                1);
  return reading.end == hearing->reading.end;
}

// Without assertions, bad input makes LLVM crash almost anywhere. So where ours has an objection,
// that is the cause, and otherwise the place is.
static void hear_failure(Hearing *hearing) {
  Arena *arena = hearing->arena;
  const MirReading *reading = &hearing->reading;
  bool crashed = reading->end == READING_CRASH;
  bool objects = ours_rejects(hearing) && !fails_without_our_error(hearing);
  const char *place =
      reading->crash_stage.length ? str_copy(arena, reading->crash_stage) : "reader";
  if (reading->crash_function.length)
    place = str_format(arena, "%s, in %.*s", place, STR_ARG(reading->crash_function));
  const char *cause = objects ? str_format(arena, "on: %s", our_gist(hearing))
                      : str_contains(reading->messages, STR("LLVM ERROR: "))
                          ? mir_gist(arena, mir_first_message(reading->messages).text)
                          : str_format(arena, "in the %s", place);
  Finding *finding =
      judgement_add(arena, &hearing->found, crashed ? VERDICT_CRASH : VERDICT_TIMEOUT,
                    hearing->llvm->name, cause);
  finding->summary = crashed
                         ? str_format(arena, "%s crashes in the %s.", hearing->llvm->name, place)
                         : str_format(arena, "%s does not finish.", hearing->llvm->name);
  if (objects) {
    finding->line = our_first_error(&hearing->trial->ours)->line;
    add_pane(arena, finding, "ours", str_of(our_first_error(&hearing->trial->ours)->message));
  }
  hearing->status = crashed ? TOOL_CRASHED : TOOL_TIMEOUT;
}

// `printed` is LLVM's own text, and its messages are about that.
static Finding *add_unreadable(Hearing *hearing, Str printed) {
  Arena *arena = hearing->arena;
  MirMessage error = mir_first_message(hearing->reading.messages);
  bool complaint = hearing->reading.end == READING_COMPLAINT;
  Finding *finding = judgement_add(arena, &hearing->found, VERDICT_ROUND_TRIP, hearing->llvm->name,
                                   mir_error_cause(arena, &error, printed));
  finding->summary = str_format(arena,
                                complaint ? "%s's verifier refuses what it printed."
                                          : "%s cannot parse what it printed.",
                                hearing->llvm->name);
  if (error.line && printed.data != hearing->trial->text.data)
    add_pane(arena, finding, "printed", str_trim(mir_line(printed, error.line)));
  add_pane(arena, finding, hearing->llvm->name, error.text);
  return finding;
}

static void hear_round_trip(Hearing *hearing) {
  Arena *arena = hearing->arena;
  const MirReading *reading = &hearing->reading;
  if (reading->end == READING_UNREADABLE)
    add_unreadable(hearing, reading->printed);
  if (!reading->before.length)
    return;
  MirTree before = mir_tree_decode(arena, reading->before),
          after = mir_tree_decode(arena, reading->after);
  MirDifference difference;
  if (!mir_trees_differ(arena, COMPARE_EXACTLY, &before, &after, &difference))
    return;
  Finding *finding = judgement_add(
      arena, &hearing->found, VERDICT_ROUND_TRIP, hearing->llvm->name,
      str_format(arena, "printing changes the %s", mir_difference_cause(arena, &difference)));
  finding->summary =
      str_format(arena, "%s reads back something other than it printed", hearing->llvm->name);
  add_difference(hearing, finding, &difference, "before printing", "read back");
}

// The kind of text that ours keeps unread, if LLVM's error is in such a place.
static const char *unread_part(OurReading *ours, const MirMessage *error) {
  const Source *source = ours->sources.sources.items[0];
  Str line = mir_line(source->text, error->line);
  if (!line.length)
    return NULL;
  Location place = source_location(source, line.data) + error->column;
  const MirNode *nearest = ours->tree.nodes.items, *info = NULL;
  bool in_info = false;
  VEC_FOR (node, &ours->tree.nodes) {
    info = node->kind == MIR_FUNCTION_INFO ? node : info;
    if (node->location < place && node->location >= nearest->location &&
        node->kind != MIR_SPELLING) {
      nearest = node;
      in_info = info && node < mir_end(info);
    }
  }
  return in_info                                              ? "a target's function information"
         : nearest->kind == MIR_IR_CONSTANT                   ? "an IR constant"
         : nearest->kind == MIR_MNEMONIC                      ? "a target's mnemonic"
         : str_is(error->text, "expected a pointer IR value") ? "the type of an IR value"
                                                              : NULL;
}

static void hear_rejection(Hearing *hearing) {
  Arena *arena = hearing->arena;
  MirTrial *trial = hearing->trial;
  MirMessage error = mir_first_message(hearing->reading.messages);
  hearing->status = TOOL_REJECTED;
  hearing->agrees = ours_rejects(hearing);
  // A word of the printer's counts only in its proper place, which ours vouches for.
  const char *form = mir_printed_form(&error, trial->text);
  if (trial->author) {
    add_unreadable(hearing, trial->text)->line = error.line;
  } else if (form && (strpbrk(form, "<(") || trial->ours.status == TOOL_ACCEPTED)) {
    Finding *finding = add_unreadable(hearing, trial->text);
    finding->line = error.line;
    finding->summary = str_format(arena, "%s cannot parse a form that LLVM's printer writes.",
                                  hearing->llvm->name);
  } else if (trial->ours.status == TOOL_ACCEPTED) {
    const char *part = unread_part(&trial->ours, &error);
    if (part) {
      leave_out(
          hearing,
          str_format(arena, "the functions, after %s's error in %s", hearing->llvm->name, part),
          error.text);
      return;
    }
    Finding *finding =
        judgement_add(arena, &hearing->found, VERDICT_ACCEPTANCE, NULL,
                      str_format(arena, "llvm rejects: %s", mir_gist(arena, error.text)));
    finding->summary = str_format(arena, "%s rejects what ours accepts.", hearing->llvm->name);
    finding->line = error.line;
    add_pane(arena, finding, "ours", STR("accepted"));
    add_pane(arena, finding, hearing->llvm->name, error.text);
  }
}

// LLVM parses the text and ours does not. If LLVM then stumbles, that is the evidence.
static void hear_lenience(Hearing *hearing) {
  Arena *arena = hearing->arena;
  const Diagnostic *error = our_first_error(&hearing->trial->ours);
  hear_round_trip(hearing);
  const Finding *stumble = hearing->found.findings.items;
  hearing->found.findings = (__typeof__(hearing->found.findings)){0};
  Finding *finding = judgement_add(arena, &hearing->found, VERDICT_ACCEPTANCE,
                                   hearing->trial->author ? "ours" : NULL,
                                   str_format(arena, "ours rejects: %s", our_gist(hearing)));
  finding->summary = str_format(arena, "%s accepts what ours rejects.", hearing->llvm->name);
  finding->line = error->line;
  add_pane(arena, finding, "ours", str_of(error->message));
  add_pane(arena, finding, hearing->llvm->name, STR("accepted"));
  if (hearing->trial->author)
    VEC_PUSH(arena, &finding->evidence, "LLVM printed this text, and reads it back.");
  if (stumble)
    VEC_PUSH(arena, &hearing->found.findings, *stumble);
}

// LLVM must read what ours prints as it read the original.
static void hear_our_printer(Hearing *hearing, const MirTree *original) {
  Arena *arena = hearing->arena;
  const MirReading *reading = &hearing->trial->llvm_on_ours;
  if (!hearing->trial->ours.printed.length || str_equal(reading->tree, hearing->reading.tree))
    return;
  MirTree tree = mir_tree_decode(arena, reading->tree);
  MirDifference difference;
  if (reading->end != READING_COMPLETE) {
    MirMessage error = mir_first_message(reading->messages);
    Finding *finding = judgement_add(
        arena, &hearing->found, VERDICT_ROUND_TRIP, "ours",
        str_format(arena, "llvm rejects our output: %s", mir_gist(arena, error.text)));
    finding->summary = "LLVM reads the text, but not what ours prints for it.";
    add_pane(arena, finding, "printed",
             str_trim(mir_line(hearing->trial->ours.printed, error.line)));
    add_pane(arena, finding, hearing->llvm->name, error.text);
  } else if (mir_trees_differ(arena, COMPARE_EXACTLY, original, &tree, &difference)) {
    Finding *finding = judgement_add(arena, &hearing->found, VERDICT_ROUND_TRIP, "ours",
                                     str_format(arena, "for llvm, our output changes the %s",
                                                mir_difference_cause(arena, &difference)));
    finding->summary = "LLVM reads what ours prints unlike the original";
    add_difference(hearing, finding, &difference, "original", "printed by ours");
  }
}

static void hear_trees(Hearing *hearing) {
  Arena *arena = hearing->arena;
  hearing->agrees = true;
  if (!hearing->llvm->linked) {
    leave_out(hearing, str_format(arena, "%s's tree", hearing->llvm->name),
              STR("only the linked LLVM can be walked"));
    return;
  }
  MirTree tree = mir_tree_decode(arena, hearing->reading.tree);
  MirDifference difference;
  if (mir_trees_differ(arena, COMPARE_WITH_LLVM, &hearing->trial->ours.tree, &tree, &difference)) {
    hearing->agrees = false;
    Finding *finding = judgement_add(arena, &hearing->found, VERDICT_DIFFERS, NULL,
                                     mir_difference_cause(arena, &difference));
    finding->summary = "The trees differ";
    add_difference(hearing, finding, &difference, "ours", hearing->llvm->name);
    return;
  }
  if (difference.unsure_constants)
    leave_out(hearing, "the values of some IR constants", STR("LLVM spells them otherwise"));
  if (difference.unsure_mnemonics)
    leave_out(hearing, "the values of some mnemonics", STR("LLVM spells them otherwise"));
  hear_our_printer(hearing, &tree);
}

static void hear_complaint(Hearing *hearing) {
  MirTrial *trial = hearing->trial;
  if (trial->author)
    add_unreadable(hearing, trial->text);
  else
    leave_out(hearing,
              str_format(hearing->arena, "%s's printing, after a complaint of its verifier",
                         hearing->llvm->name),
              mir_first_message(hearing->reading.messages).text);
  if (trial->ours.status == TOOL_ACCEPTED) {
    hear_trees(hearing);
  } else {
    hearing->status = TOOL_REJECTED;
    hearing->agrees = true;
  }
}

static void hear(Hearing *hearing) {
  switch (hearing->reading.end) {
  case READING_BAD_MODULE:
    if (hearing->trial->author) {
      hear_rejection(hearing);
      break;
    }
    hearing->status = TOOL_REJECTED;
    leave_out(hearing,
              str_format(hearing->arena, "the functions, after %s's error in the embedded IR",
                         hearing->llvm->name),
              mir_first_message(hearing->reading.messages).text);
    break;
  case READING_PARSE_ERROR:
    hear_rejection(hearing);
    break;
  case READING_COMPLAINT:
    hear_complaint(hearing);
    break;
  case READING_CRASH:
  case READING_HANG:
    hear_failure(hearing);
    break;
  case READING_COMPLETE:
  case READING_UNREADABLE:
    if (ours_rejects(hearing)) {
      hear_lenience(hearing);
      break;
    }
    if (hearing->trial->ours.status == TOOL_ACCEPTED)
      hear_trees(hearing);
    hear_round_trip(hearing);
  }
}

// A finding counts only if the stock llc ends as the worker did. It verifies each function as it
// goes, so it may stop at a complaint before it reaches an error.
static void confirm(Hearing *hearing) {
  MirReading stock = llc_round_trip(hearing->arena, &hearing->llc, hearing->trial->text);
  ReadingEnd end = hearing->reading.end;
  if (end == READING_CRASH && stock.end == end)
    add_pane(hearing->arena, hearing->found.findings.items, hearing->llvm->name, stock.messages);
  if (stock.end == end || (stock.end == READING_COMPLAINT && end == READING_PARSE_ERROR))
    return;
  VEC_FOR (finding, &hearing->found.findings)
    leave_out(hearing, "a result that the stock llc does not repeat", str_of(finding->cause));
  hearing->found.findings.count = 0;
  if (stock.end == READING_CRASH || stock.end == READING_HANG) {
    hearing->reading = stock;
    hear_failure(hearing);
  } else {
    hearing->status = stock.end == READING_PARSE_ERROR ? TOOL_REJECTED : TOOL_ACCEPTED;
  }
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
static void conclude(Arena *arena, Hearing *hearings, size_t count, Judgement *judgement) {
  size_t agreeing = 0;
  for (size_t i = 0; i < count; i++)
    agreeing += hearings[i].agrees;
  for (Hearing *hearing = hearings; hearing != hearings + count; hearing++) {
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

static void judge_trial(MirSession *session, Arena *arena, JudgeMode mode, MirTrial *trial) {
  Judgement *judgement = trial->judgement;
  if (trial->ours.refusal) {
    judgement->bad_input = str_copy(arena, str_of(trial->ours.refusal));
    return;
  }
  if (!is_other_dialect(trial))
    hear_ours(arena, mode, trial);
  VEC(Hearing) hearings = {0};
  VEC_FOR (llvm, &session->tools->llvm) {
    if (trial->author && llvm != trial->author)
      continue;
    Hearing hearing = {arena, mode, trial, llvm, .reading = trial->llvm};
    if ((mode == JUDGE_FULL || !llvm->linked) &&
        !mir_find_llc(arena, session, llvm, trial->host->triple, &hearing.llc, judgement))
      return;
    double most =
        llvm->linked && trial->llvm.end == READING_HANG ? HUNG_SECONDS : GENERATED_SECONDS;
    if (trial->generated && hearing.llc.limits.seconds > most)
      hearing.llc.limits.seconds = most;
    if (!llvm->linked)
      hearing.reading = llc_round_trip(arena, &hearing.llc, trial->text);
    hear(&hearing);
    if (mode == JUDGE_FULL && llvm->linked && hearing.found.findings.count)
      confirm(&hearing);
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
    if (is_other_dialect(trial))
      continue;
    mir_read_ours(&session->ours, trial->name, trial->text, &trial->host->vocabulary,
                  trial->checks_our_printer, ours);
    if (!linked || ours->refusal)
      continue;
    // If ours objects, what LLVM's verifier says decides whether they agree.
    bool parse_only = !trial->checks_llvm_printer && ours->status == TOOL_ACCEPTED;
    VEC_PUSH(arena, &requests,
             (MirRequest){trial->text, parse_only, trial->generated, &trial->llvm});
    if (ours->printed.length)
      VEC_PUSH(arena, &requests,
               (MirRequest){ours->printed, true, trial->generated, &trial->llvm_on_ours});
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
