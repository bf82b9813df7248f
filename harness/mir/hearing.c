#include "harness/mir/hearing.h"

#include "harness/mir/blame.h"
#include "harness/mir/explain.h"
#include "harness/mir/failure.h"
#include "harness/mir/forms.h"

static void add_pane(Arena *arena, Finding *finding, const char *title, Str text) {
  VEC_PUSH(arena, &finding->panes, (Pane){title, str_of(str_copy(arena, text))});
}

static void leave_out(MirHearing *hearing, const char *what, Str reason) {
  names_add(hearing->arena, &hearing->trial->judgement->not_compared,
            str_format(hearing->arena, "%s: %.*s", what, STR_ARG(reason)));
}

static bool ours_rejects(const MirHearing *hearing) {
  return hearing->trial->ours.status == TOOL_REJECTED;
}

static void add_difference(MirHearing *hearing, Finding *finding, const MirDifference *difference,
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

static void hear_failure(MirHearing *hearing) {
  Arena *arena = hearing->arena;
  const MirTrial *trial = hearing->trial;
  const MirReading *reading = &hearing->reading;
  bool crashed = reading->end == READING_CRASH;
  const Diagnostic *objection = ours_rejects(hearing) ? our_first_error(&trial->ours) : NULL;
  MirCulprit culprit = {0};
  if (str_is(reading->crash_stage, MIR_STAGE_PARSER))
    culprit =
        mir_find_culprit(arena, trial->host, trial->text, crashed ? trial->pace : MIR_PACE_HURRIED,
                         objection ? objection->line : 0);
  const char *place =
      reading->crash_stage.length ? str_copy(arena, reading->crash_stage) : "reader";
  if (culprit.construct)
    place = str_format(arena, "%s, at %s", place, culprit.construct);
  else if (reading->crash_function.length)
    place = str_format(arena, "%s, in %.*s", place, STR_ARG(reading->crash_function));
  else if (objection && !reading->crash_stage.length) // the stock llc tells nothing more
    place = str_format(arena, "%s, on: %s", place, mir_gist(arena, str_of(objection->message)));
  const char *cause = str_contains(reading->messages, STR("LLVM ERROR: "))
                          ? mir_gist(arena, mir_first_message(reading->messages).text)
                          : str_format(arena, "in the %s", place);
  Finding *finding =
      judgement_add(arena, &hearing->found, crashed ? VERDICT_CRASH : VERDICT_TIMEOUT,
                    hearing->llvm->name, cause);
  finding->summary = crashed
                         ? str_format(arena, "%s crashes in the %s.", hearing->llvm->name, place)
                         : str_format(arena, "%s does not finish.", hearing->llvm->name);
  finding->line = culprit.line;
  if (objection)
    add_pane(arena, finding, "ours", str_of(objection->message));
  hearing->status = crashed ? TOOL_CRASHED : TOOL_TIMEOUT;
}

// `printed` is LLVM's own text, and its messages are about that.
static Finding *add_unreadable(MirHearing *hearing, Str printed) {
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

static void hear_round_trip(MirHearing *hearing) {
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

// A file cannot show that no one changed it after llc wrote it.
static void doubt_authorship(MirHearing *hearing) {
  Str text = hearing->trial->text;
  if (str_contains(text, STR("  ; ModuleID = ")) &&
      str_contains(text, STR("\nexposesReturnsTwice:")))
    leave_out(hearing, "whether llc wrote the file as it is, which would be its fault",
              STR("to find out, give the IR and --stop-after"));
}

static void add_refusal(MirHearing *hearing, const MirMessage *error) {
  Arena *arena = hearing->arena;
  Str line = mir_line(hearing->trial->text, error->line), text = hearing->trial->text;
  bool at_end_marker = str_is(line, "...") && line.data + line.length == text.data + text.length;
  const char *reason =
      at_end_marker ? "an end marker without a newline" : mir_gist(arena, error->text);
  Finding *finding = judgement_add(arena, &hearing->found, VERDICT_ACCEPTANCE,
                                   at_end_marker ? hearing->llvm->name : NULL,
                                   str_format(arena, "llvm rejects: %s", reason));
  finding->summary = str_format(arena, "%s rejects what ours accepts.", hearing->llvm->name);
  finding->line = error->line;
  add_pane(arena, finding, "ours", STR("accepted"));
  add_pane(arena, finding, hearing->llvm->name, error->text);
  if (at_end_marker)
    VEC_PUSH(arena, &finding->evidence,
             "YAML needs no newline after the last `...`, but LLVM does.");
}

static void hear_rejection(MirHearing *hearing) {
  Arena *arena = hearing->arena;
  MirTrial *trial = hearing->trial;
  MirMessage error = mir_first_message(hearing->reading.messages);
  hearing->status = TOOL_REJECTED;
  hearing->agrees = ours_rejects(hearing);
  // A word of the printer's counts only in its proper place, which ours vouches for.
  const MirForm *form = mir_printed_form(&error, trial->text);
  if (trial->author) {
    add_unreadable(hearing, trial->text)->line = error.line;
  } else if (form && (form->proof == FORM_PLAIN || (form->proof == FORM_IF_OURS_ACCEPTS &&
                                                    trial->ours.status == TOOL_ACCEPTED))) {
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
    add_refusal(hearing, &error);
  } else {
    doubt_authorship(hearing);
  }
}

// A campaign wants each fault once, and what LLVM prints after misreading is the same fault.
static void hear_consequences(MirHearing *hearing) {
  if (!hearing->trial->generated || !hearing->found.findings.count)
    hear_round_trip(hearing);
}

// LLVM parses the text and ours does not.
static void hear_lenience(MirHearing *hearing) {
  Arena *arena = hearing->arena;
  const Diagnostic *error = our_first_error(&hearing->trial->ours);
  Str altered = mir_altered_number(error, hearing->trial->text, hearing->reading.printed);
  const char *culprit = hearing->trial->author ? "ours"
                        : altered.length       ? hearing->llvm->name
                                               : NULL;
  // What libyaml expected, and what ours found instead, vary for one cause.
  Str gist = str_of(mir_gist(arena, str_of(error->message)));
  if (str_ends_with(gist, STR(", not")))
    gist.length -= strlen(", not");
  gist = str_starts_with(gist, STR("invalid YAML")) ? str_cut(&gist, ':') : gist;
  Finding *finding = judgement_add(arena, &hearing->found, VERDICT_ACCEPTANCE, culprit,
                                   str_format(arena, "ours rejects: %.*s", STR_ARG(gist)));
  finding->summary = str_format(arena, "%s accepts what ours rejects.", hearing->llvm->name);
  finding->line = error->line;
  add_pane(arena, finding, "ours", str_of(error->message));
  add_pane(arena, finding, hearing->llvm->name, STR("accepted"));
  if (hearing->trial->author)
    VEC_PUSH(arena, &finding->evidence, "LLVM printed this text, and reads it back.");
  else if (altered.length)
    VEC_PUSH(
        arena, &finding->evidence,
        str_format(arena, "LLVM takes the number %.*s, and prints another.", STR_ARG(altered)));
}

// LLVM must read what ours prints as it read the original.
static void hear_our_printer(MirHearing *hearing, const MirTree *original) {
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

static void hear_difference(MirHearing *hearing, const MirTree *theirs,
                            const MirDifference *difference) {
  Arena *arena = hearing->arena;
  const char *cause = mir_difference_cause(arena, difference);
  MirTestimony testimony = mir_testify_on_difference(arena, hearing->trial, theirs, cause);
  hearing->agrees = false;
  // The printer's fault is a finding of its own, and a campaign meets the difference again.
  if (testimony == TESTIMONY_NONE && hearing->trial->generated) {
    leave_out(hearing, "a difference after which LLVM prints nothing readable", str_of(cause));
    return;
  }
  bool blamed = testimony == TESTIMONY_AGAINST_LLVM;
  Finding *finding = judgement_add(arena, &hearing->found, VERDICT_DIFFERS,
                                   blamed ? hearing->llvm->name : NULL, cause);
  finding->summary = "The trees differ";
  add_difference(hearing, finding, difference, "ours", hearing->llvm->name);
  if (blamed)
    VEC_PUSH(arena, &finding->evidence,
             "Both parsers agree on what LLVM prints for this text, and that is not what it says.");
}

static void hear_trees(MirHearing *hearing) {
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
    hear_difference(hearing, &tree, &difference);
    return;
  }
  if (difference.unsure_constants)
    leave_out(hearing, "the values of some IR constants", STR("LLVM spells them otherwise"));
  if (difference.unsure_mnemonics)
    leave_out(hearing, "the values of some mnemonics", STR("LLVM spells them otherwise"));
  hear_our_printer(hearing, &tree);
}

static void hear_complaint(MirHearing *hearing) {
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
    if (!trial->author)
      doubt_authorship(hearing);
  }
}

void mir_hear(MirHearing *hearing) {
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
    if (ours_rejects(hearing))
      hear_lenience(hearing);
    else if (hearing->trial->ours.status == TOOL_ACCEPTED)
      hear_trees(hearing);
    hear_consequences(hearing);
  }
}

// llc verifies each function as it goes, so it may stop at a complaint before it reaches an error.
void mir_confirm(MirHearing *hearing) {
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
