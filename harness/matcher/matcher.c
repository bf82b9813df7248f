// Judges a target description: builds our matcher, reads each LLVM's back, and compares them.
#include "harness/matcher/matcher.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>

#include "harness/matcher/compare.h"
#include "harness/matcher/read_back.h"
#include "impl/matcher/emit.h"
#include "impl/support/file.h"
#include "impl/tablegen/tablegen.h"
#include "oracles/folder.h"
#include "oracles/guard.h"
#include "oracles/tablegen/tblgen.h"

#define MEMORY_LIMIT ((size_t)8 << 30)

typedef struct Session {
  const Tools *tools;
  Arena arena, ours; // the second holds one case's records and matchers
  const char *llvm_includes;
} Session;

typedef struct Ours {
  const Case *input;
  TdOptions options;
  SourceSet sources;
  Diagnostics diagnostics;
  const Matcher *matcher; // NULL if it was rejected
  const char *bad_input;
} Ours;

static void build(void *context) {
  Ours *ours = context;
  Source *source =
      source_add(&ours->sources, ours->input->name, ours->input->text, &ours->bad_input);
  const TdRecords *records = source ? td_parse(source, &ours->options, &ours->diagnostics) : NULL;
  if (!records)
    return;
  const Matcher *matcher = matcher_build(target_read(records, &ours->diagnostics));
  emit_match_tables(matcher, &(Buffer){.arena = ours->sources.arena});
  ours->matcher = matcher;
}

static void run_ours(void *context) {
  Ours *ours = context;
  ours->diagnostics.sources = &ours->sources;
  if (arena_run(ours->sources.arena, build, ours) == ARENA_EXHAUSTED)
    diagnose(&ours->diagnostics, SEVERITY_ERROR, 0, "the description needs too much memory");
}

static int read_installed(void *folder, Arena *arena, const char *path, Str *contents) {
  Str rest = str_of(path);
  if (!str_consume(&rest, str_of(folder)) || str_contains(rest, STR("..")))
    return ENOENT;
  return file_read(arena, path, contents);
}

// After the user's folders come the file's own, and the installed LLVM's.
static Ours prepare(Session *session, Arena *arena, const Case *input) {
  Ours ours = {.input = input, .sources = {.arena = &session->ours, .reader = disk_reader()}};
  Names *folders = &ours.options.include_folders;
  if (input->generated) {
    ours.sources.reader = (FileReader){read_installed, (void *)session->llvm_includes};
  } else {
    VEC_FOR (folder, &input->options->includes)
      VEC_PUSH(arena, folders, *folder);
    VEC_PUSH(arena, folders, dirname(str_copy(arena, str_of(input->name))));
  }
  VEC_PUSH(arena, folders, session->llvm_includes);
  ours.options.macros = input->options->defines;
  return ours;
}

// The first error's words, without the names and numbers that vary from case to case.
static const char *gist(Arena *arena, Str messages) {
  const char *error = memmem(messages.data, messages.length, "error: ", strlen("error: "));
  if (error)
    messages = str_from(messages, error - messages.data + strlen("error: "));
  Names words = {0};
  for (Str line = str_cut(&messages, '\n'); line.length && words.count < 8;) {
    const char *word = str_copy(arena, str_cut(&line, ' '));
    if (*word && !strpbrk(word, "0123456789'`\"$_()"))
      VEC_PUSH(arena, &words, word);
  }
  return names_join(arena, &words, " ");
}

// One LLVM beside ours.
typedef struct Peer {
  const Llvm *llvm;
  TblgenRun run;
  Outcome outcome;
  Judgement found;
  bool agrees;
} Peer;

static Finding *add_finding(Arena *arena, Peer *peer, Verdict verdict, const char *cause, Str ours,
                            Str theirs) {
  Finding *finding = judgement_add(arena, &peer->found, verdict, NULL, cause);
  VEC_PUSH(arena, &finding->panes, (Pane){"ours", str_of(str_copy(arena, ours))});
  VEC_PUSH(arena, &finding->panes, (Pane){peer->llvm->name, str_of(str_copy(arena, theirs))});
  return finding;
}

static void locate(Arena *arena, Ours *ours, const TdRecord *record, Finding *finding) {
  Position position = source_position(&ours->sources, record ? record->location : 0);
  if (!position.source)
    return;
  finding->line = position.line;
  finding->source = str_of(str_copy(arena, position.line_text));
  if (position.source != ours->sources.sources.items[0])
    finding->file = str_copy(arena, str_of(position.source->name));
}

// LLVM keeps one count of operands for each render method, that of its first use. Returns a method
// that the description uses with two, or an empty text.
static Str method_with_two_counts(Arena *arena, const Matcher *matcher) {
  Map first_uses = {0};
  VEC_FOR (variant, &matcher->variants) {
    VEC_FOR (entry, &variant->entries) {
      for (MatcherStep *made = (*entry)->steps;
           made && made != (*entry)->steps + (*entry)->step_count; made++) {
        MapEntry *use =
            made->class ? map_entry(arena, &first_uses, made->class->render_method) : NULL;
        if (use && use->value && ((MatcherStep *)use->value)->step.count != made->step.count)
          return use->key;
        if (use)
          use->value = made;
      }
    }
  }
  return STR("");
}

static void compare_tables(Arena *arena, Ours *ours, Peer *peer, Judgement *judgement) {
  const char *problem;
  const Matcher *theirs =
      matcher_read_back(ours->sources.arena, peer->outcome.artefact, ours->matcher, &problem);
  if (!theirs) {
    VEC_PUSH(arena, &judgement->not_compared,
             str_format(arena, "%s's matcher, which cannot be read back: %s", peer->llvm->name,
                        problem));
    return;
  }
  MatcherDifferences differences = matcher_compare(ours->sources.arena, ours->matcher, theirs);
  peer->agrees = !differences.count;
  VEC_FOR (difference, &differences) {
    Finding *finding = add_finding(arena, peer, VERDICT_DIFFERS, difference->aspect,
                                   difference->sides[0], difference->sides[1]);
    finding->summary = str_format(
        arena, "Different %s for %s%s.", difference->aspect, difference->subject,
        difference->count > 1 ? str_format(arena, ", and in %zu more places", difference->count - 1)
                              : "");
    locate(arena, ours, difference->record, finding);
    Str method = strcmp(difference->aspect, MATCHER_OPERAND_COUNTS) == 0
                     ? method_with_two_counts(ours->sources.arena, ours->matcher)
                     : STR("");
    if (method.length) {
      VEC_PUSH(arena, &finding->blame, peer->llvm->name);
      VEC_PUSH(
          arena, &finding->evidence,
          str_format(
              arena,
              "%s renders operands of different widths, and LLVM calls it with one width for all.",
              method.data));
    }
  }
}

static void compare_outcomes(Arena *arena, Ours *ours, Peer *peer, Judgement *judgement) {
  const Outcome *theirs = &peer->outcome;
  bool accepted = theirs->status == TOOL_ACCEPTED;
  if (ours->matcher && accepted) {
    compare_tables(arena, ours, peer, judgement);
  } else if (!ours->matcher && !accepted) {
    peer->agrees = true;
  } else {
    const char *rejecter = accepted ? "ours" : peer->llvm->name;
    const char *why = gist(arena, accepted ? judgement->messages : theirs->messages);
    Finding *finding = add_finding(arena, peer, VERDICT_ACCEPTANCE,
                                   str_format(arena, "%s rejects: %s", rejecter, why),
                                   accepted ? judgement->messages : STR("accepted"),
                                   accepted ? STR("accepted") : theirs->messages);
    finding->summary = str_format(arena, "Only %s rejects the description.", rejecter);
  }
}

static bool has_failed(ToolStatus status) {
  return status == TOOL_CRASHED || status == TOOL_TIMEOUT;
}

// A crash leaves no trace of its cause, so crashes are told apart by what we make of the input.
static void add_failure(Arena *arena, Judgement *judgement, const char *tool, ToolStatus status,
                        Str messages) {
  bool crashed = status == TOOL_CRASHED;
  const char *cause =
      judgement->messages.length && judgement->tools.items[0].status == TOOL_REJECTED
          ? str_format(arena, "on %s", gist(arena, judgement->messages))
          : "generating a matcher";
  Finding *finding =
      judgement_add(arena, judgement, crashed ? VERDICT_CRASH : VERDICT_TIMEOUT, tool, cause);
  finding->summary = str_format(arena, "%s %s.", tool, crashed ? "crashes" : "does not finish");
  if (judgement->messages.length)
    VEC_PUSH(arena, &finding->panes, (Pane){"ours", judgement->messages});
  if (messages.length)
    VEC_PUSH(arena, &finding->panes, (Pane){tool, messages});
}

// Two tools make no majority. With more, one that stands alone is blamed.
static void collect_findings(Arena *arena, const Peer *peers, size_t count, Judgement *judgement) {
  size_t agreeing = 0;
  for (size_t i = 0; i < count; i++)
    agreeing += peers[i].agrees;
  for (size_t i = 0; i < count; i++) {
    VEC_FOR (finding, &peers[i].found.findings) {
      if (agreeing && agreeing == count - 1) {
        names_add(arena, &finding->blame, peers[i].llvm->name);
        VEC_PUSH(arena, &finding->evidence, "Every other tool agrees with ours.");
      }
      VEC_PUSH(arena, &judgement->findings, *finding);
    }
  }
}

static ToolStatus judge_ours(Session *session, Arena *arena, Ours *ours, Judgement *judgement) {
  ToolStatus status = guard_run(run_ours, ours);
  session->ours.escape = NULL;
  if (status == TOOL_ACCEPTED && !ours->matcher) {
    status = TOOL_REJECTED;
    Buffer messages = {.arena = arena};
    VEC_FOR (diagnostic, &ours->diagnostics)
      diagnostic_render(diagnostic, &messages);
    judgement->messages = buffer_str(&messages);
    judgement->bad_input = ours->bad_input;
  }
  VEC_PUSH(arena, &judgement->tools, (ToolResult){.name = "ours", .status = status});
  if (has_failed(status))
    add_failure(arena, judgement, "ours", status, STR(""));
  return status;
}

static void judge_case(Session *session, Arena *arena, JudgeMode mode, const Case *input,
                       Judgement *judgement) {
  Ours ours = prepare(session, arena, input);
  TblgenRequest request = {"-gen-asm-matcher", input->name, input->text,
                           ours.options.include_folders, ours.options.macros};
  Peer *peers = ARENA_ARRAY(arena, Peer, session->tools->llvm.count);
  size_t count = 0;
  VEC_FOR (llvm, &session->tools->llvm) {
    const char *problem =
        tblgen_start(arena, llvm, session->tools->limits, &request, &peers[count].run);
    if (problem)
      judgement->missing_oracle = problem;
    else
      peers[count++].llvm = llvm;
  }
  ToolStatus status = judge_ours(session, arena, &ours, judgement);
  for (Peer *peer = peers; peer != peers + count; peer++) {
    peer->outcome = tblgen_finish(arena, &peer->run);
    VEC_PUSH(arena, &judgement->tools,
             (ToolResult){peer->llvm->name, peer->outcome.status, NULL, peer->run.command});
    if (has_failed(peer->outcome.status))
      add_failure(arena, judgement, peer->llvm->name, peer->outcome.status, peer->outcome.messages);
    else if (!has_failed(status))
      compare_outcomes(arena, &ours, peer, judgement);
  }
  collect_findings(arena, peers, count, judgement);
  for (size_t i = 0; mode == JUDGE_FULL && judgement->findings.count && i < count; i++)
    judgement->tools.items[i + 1].version = program_version(arena, peers[i].run.program);
  if (judgement->findings.count)
    judgement->messages = STR(""); // the panes show them
  arena_reset(&session->ours);
}

static void judge(void *session, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                  Judgement *judgements) {
  for (size_t i = 0; i < count; i++)
    judge_case(session, arena, mode, &cases[i], &judgements[i]);
}

static void *open_session(const Tools *tools) {
  Arena arena = {0};
  Session *session = ARENA_NEW(&arena, Session);
  const char *includes =
      path_join(&arena, dirname(str_copy(&arena, str_of(tools->llvm.items[0].folder))), "include");
  *session = (Session){tools, arena, {.limit = MEMORY_LIMIT}, includes};
  return session;
}

static void close_session(void *context) {
  Session *session = context;
  Arena arena = session->arena;
  arena_free(&session->ours);
  arena_free(&arena);
}

static const char *generate(void *context, Arena *arena, Rng *rng, const CaseOptions *fixed,
                            size_t count, Cases *cases) {
  const Session *session = context;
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

static const char *exercise(Arena *arena, const Case *input) {
  run_ours(&(Ours){.input = input, .sources = {.arena = arena}});
  return NULL;
}

const Language MATCHER_LANGUAGE = {
    .name = "matcher",
    .endings = {".td"},
    .comment = "//",
    .timeout = 300,
    .batch_size = 4,
    .open = open_session,
    .close = close_session,
    .judge = judge,
    .generate = generate,
    .simplify = matcher_simplify,
    .exercise = exercise,
};
