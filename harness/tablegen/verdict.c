// What the tools' outcomes on a TableGen file amount to.
#include "harness/tablegen/verdict.h"

#include "harness/tablegen/tokens.h"

enum { GIST_WORDS = 8, SHOWN_MESSAGE_LINES = 8 };

// From the line of the first error on, or else nothing: warnings and dumps may come before it.
static Str from_first_error(Str messages) {
  for (Str rest = messages; rest.length; messages = rest) {
    Str line = str_cut(&rest, '\n');
    if (str_starts_with(line, STR("error: ")) || str_contains(line, STR(": error: ")))
      return messages;
  }
  return STR("");
}

static Str errors_of(Str messages) {
  Str errors = from_first_error(messages), rest = errors;
  for (size_t i = 0; i < SHOWN_MESSAGE_LINES; i++)
    str_cut(&rest, '\n');
  return errors.length ? str_slice(errors, 0, errors.length - rest.length) : STR("no message");
}

// The first error's opening words, without the names, values and numbers that vary.
static const char *gist(Arena *arena, Str errors) {
  Str line = str_cut(&errors, '\n');
  while (str_contains(line, STR("error: ")))
    str_cut(&line, ' ');
  Names words = {0};
  for (bool quoted = false; line.length && words.count < GIST_WORDS;) {
    char *word = str_copy(arena, str_cut(&line, ' ')), *last = word + strlen(word) - (*word != 0);
    bool was_quoted = quoted, ends_clause = *last == ':' || *last == ',';
    for (const char *c = word; (c = strchr(c, '\'')); c++)
      quoted ^= c == word || strcmp(c, "'t") != 0;
    if (ends_clause)
      *last = '\0';
    if (*word && !was_quoted && !strpbrk(word, "0123456789'`\"$_()<>[]{}"))
      VEC_PUSH(arena, &words, word);
    if (!quoted && words.count > 2 && (ends_clause || strcmp(word, "type") == 0))
      break;
  }
  return names_join(arena, &words, " ");
}

Finding *trial_add_finding(Trial *trial, Peer *peer, Verdict verdict, const char *cause, Str ours,
                           Str theirs) {
  Arena *arena = trial->arena;
  Finding *finding = judgement_add(arena, &peer->found, verdict, NULL, cause);
  VEC_PUSH(arena, &finding->panes, (Pane){"ours", str_of(str_copy(arena, ours))});
  VEC_PUSH(arena, &finding->panes, (Pane){peer->llvm->name, str_of(str_copy(arena, theirs))});
  return finding;
}

void trial_locate(Trial *trial, Location location, Finding *finding) {
  Position position = source_position(&trial->sources, location);
  if (!position.source)
    return;
  finding->line = position.line;
  finding->source = str_of(str_copy(trial->arena, str_trim(position.line_text)));
  if (position.source != trial->sources.sources.items[0])
    finding->file = str_copy(trial->arena, str_of(position.source->name));
}

// Takes the line from the first error, if that is in the case itself.
static void locate_error(const Trial *trial, Str errors, Finding *finding) {
  if (!str_consume(&errors, STR("<stdin>")) && !str_consume(&errors, str_of(trial->input->name)))
    return;
  for (size_t i = 1; i < errors.length && errors.data[i] >= '0' && errors.data[i] <= '9'; i++)
    finding->line = finding->line * 10 + (uint32_t)(errors.data[i] - '0');
}

static Str our_side(const Trial *trial) {
  return trial->product ? STR("accepted") : errors_of(trial->judgement->messages);
}

static void add_acceptance(Trial *trial, Peer *peer) {
  Arena *arena = trial->arena;
  Str theirs = trial->product ? errors_of(peer->outcome.messages) : STR("accepted");
  Str errors = trial->product ? theirs : our_side(trial);
  const char *cause =
      str_format(arena, "%s rejects: %s", trial->product ? "llvm" : "ours", gist(arena, errors));
  Finding *finding =
      trial_add_finding(trial, peer, VERDICT_ACCEPTANCE, cause, our_side(trial), theirs);
  finding->summary = str_format(arena, "%s rejects the file, and %s accepts it.",
                                trial->product ? peer->llvm->name : "ours",
                                trial->product ? "ours" : peer->llvm->name);
  locate_error(trial, errors, finding);
}

static bool has_failed(ToolStatus status) {
  return status == TOOL_CRASHED || status == TOOL_TIMEOUT;
}

static void describe_failure(Trial *trial, const char *tool, ToolStatus status, Finding *finding) {
  finding->verdict = status == TOOL_CRASHED ? VERDICT_CRASH : VERDICT_TIMEOUT;
  finding->summary = str_format(trial->arena, "%s %s.", tool,
                                status == TOOL_CRASHED ? "crashes" : "does not finish");
  names_add(trial->arena, &finding->blame, tool);
}

// A stock build leaves no trace of where it crashed, so crashes are told apart by what we make of
// the file.
static void add_failure(Trial *trial, Peer *peer) {
  Str messages = peer->outcome.messages, errors = our_side(trial), rest = messages;
  Str last_words = from_first_error(messages).length ? errors_of(messages) : str_cut(&rest, '\n');
  Finding *finding =
      trial_add_finding(trial, peer, VERDICT_CRASH, "on a valid file", errors, last_words);
  describe_failure(trial, peer->llvm->name, peer->outcome.status, finding);
  if (from_first_error(messages).length) {
    finding->cause = "after it reports an error";
  } else if (trial->judgement->messages.length) {
    finding->cause = trial->departures & TD_DEPARTURE_BARE_ERROR
                         ? "reporting an operator's error outside a record"
                         : str_format(trial->arena, "on %s", gist(trial->arena, errors));
    locate_error(trial, errors, finding);
  }
}

static bool have_same_findings(const Peer *a, const Peer *b) {
  return a->outcome.status == b->outcome.status && a->found.findings.count &&
         b->found.findings.count &&
         strcmp(a->found.findings.items->cause, b->found.findings.items->cause) == 0;
}

// Two tools make no majority. With more, one that stands alone is blamed.
static void blame_by_vote(Trial *trial, const Peer *peers, size_t count, const Peer *peer,
                          Finding *finding) {
  size_t with_ours = 0, with_peer = 0;
  for (size_t i = 0; i < count; i++) {
    with_ours += !peers[i].found.findings.count;
    with_peer += have_same_findings(&peers[i], peer);
  }
  if (finding->blame.count || count < 2 || (with_ours != count - 1 && with_peer != count))
    return;
  VEC_PUSH(trial->arena, &finding->blame, with_ours ? peer->llvm->name : "ours");
  VEC_PUSH(trial->arena, &finding->evidence, "Every other tool gives another result.");
}

// A fault makes one finding, in however many ways and versions it shows.
static void collect(Trial *trial, const Finding *finding) {
  VEC_FOR (earlier, &trial->judgement->findings) {
    if (finding_hash(earlier) != finding_hash(finding) || !earlier->panes.count)
      continue;
    if (VEC_LAST(&earlier->panes).title == VEC_LAST(&finding->panes).title)
      return;
    VEC_FOR (tool, &finding->blame)
      names_add(trial->arena, &earlier->blame, *tool);
    VEC_PUSH(trial->arena, &earlier->panes, VEC_LAST(&finding->panes));
    return;
  }
  VEC_PUSH(trial->arena, &trial->judgement->findings, *finding);
}

void trial_decide(Trial *trial, Peer *peers, size_t count) {
  ToolStatus ours = trial->status;
  Arena *arena = trial->arena;
  if (has_failed(ours))
    describe_failure(trial, "ours", ours,
                     judgement_add(arena, trial->judgement, VERDICT_CRASH, NULL, "reading a file"));
  for (Peer *peer = peers; peer != peers + count; peer++) {
    if (has_failed(peer->outcome.status))
      add_failure(trial, peer);
    else if (!has_failed(ours) && ours != peer->outcome.status)
      add_acceptance(trial, peer);
    else if (ours == TOOL_ACCEPTED)
      trial->subject->compare(trial, peer);
  }
  for (Peer *peer = peers; peer != peers + count; peer++) {
    VEC_FOR (finding, &peer->found.findings) {
      bool known = trial->subject->explain && trial->subject->explain(trial, peer, finding);
      if (known && !finding->cause)
        continue;
      blame_by_vote(trial, peers, count, peer, finding);
      // Only a reduced case has no operators but those that matter.
      if (trial->mode == JUDGE_FULL && trial->input->generated)
        tokens_add_operators(arena, trial->input->text, &finding->constructs);
      collect(trial, finding);
    }
  }
}
