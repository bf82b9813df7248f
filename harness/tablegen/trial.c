// Runs the tools on a TableGen file. verdict.c says what their outcomes amount to.
#include "harness/tablegen/trial.h"

#include <errno.h>
#include <libgen.h>

#include "harness/tablegen/verdict.h"
#include "impl/support/file.h"
#include "oracles/folder.h"
#include "oracles/guard.h"

static const size_t MEMORY_LIMIT = (size_t)8 << 30;

// A generated case is small, and one that eats memory or time should fail before it times out.
enum { GENERATED_MEMORY_LIMIT = 1 << 30, GENERATED_STEP_LIMIT = 1 << 19 };

static void build(void *context) {
  Trial *trial = context;
  Source *source = source_add(&trial->sources, trial->input->name, trial->input->text,
                              &trial->judgement->bad_input);
  const TdRecords *records = source ? td_parse(source, &trial->options, &trial->diagnostics) : NULL;
  trial->parsed = records;
  if (records)
    trial->product =
        trial->subject->build ? trial->subject->build(records, &trial->diagnostics) : records;
}

static void run_ours(void *context) {
  Trial *trial = context;
  trial->diagnostics.sources = &trial->sources;
  trial->options.departures = &trial->departures;
  if (arena_run(trial->sources.arena, build, trial) == ARENA_EXHAUSTED)
    diagnose(&trial->diagnostics, SEVERITY_ERROR, 0, "the file needs too much memory");
}

static int read_installed(void *folder, Arena *arena, const char *path, Str *contents) {
  Str rest = str_of(path);
  if (!str_consume(&rest, str_of(folder)) || str_contains(rest, STR("..")))
    return ENOENT;
  return file_read(arena, path, contents);
}

// After the user's folders come the file's own, and the installed LLVM's.
static void choose_files(TrialSession *session, Trial *trial) {
  const Case *input = trial->input;
  Names *folders = &trial->options.include_folders;
  trial->sources = (SourceSet){.arena = &session->ours, .reader = disk_reader()};
  if (input->generated) {
    trial->sources.reader = (FileReader){read_installed, (void *)session->llvm_includes};
    trial->options.step_limit = GENERATED_STEP_LIMIT;
  } else {
    VEC_FOR (folder, &input->options->includes)
      VEC_PUSH(trial->arena, folders, *folder);
    VEC_PUSH(trial->arena, folders, dirname(str_copy(trial->arena, str_of(input->name))));
  }
  VEC_PUSH(trial->arena, folders, session->llvm_includes);
  trial->options.macros = input->options->defines;
}

// How a file was saved is no part of the language: LLVM rejects a byte-order mark and a last #endif
// with no newline, and keeps the CR of a CRLF in a code block.
static Str as_plain_text(Arena *arena, Str text) {
  str_consume(&text, STR("\xef\xbb\xbf"));
  bool ends_line = str_ends_with(text, STR("\n"));
  if (!text.length || (ends_line && !memchr(text.data, '\r', text.length)))
    return text;
  Buffer plain = {.arena = arena};
  for (size_t i = 0; i < text.length; i++)
    if (!str_starts_with(str_from(text, i), STR("\r\n")))
      buffer_add_char(&plain, text.data[i]);
  buffer_fill(&plain, '\n', !ends_line);
  return (Str){buffer_text(&plain), plain.count};
}

static Limits limits_for(const TrialSession *session, const Case *input) {
  Limits limits = session->tools->limits;
  if (input->generated)
    limits.memory = GENERATED_MEMORY_LIMIT;
  return limits;
}

static void judge_ours(TrialSession *session, Trial *trial) {
  trial->status = guard_run(run_ours, trial);
  session->ours.escape = NULL;
  session->ours.limit = MEMORY_LIMIT;
  if (trial->status == TOOL_ACCEPTED && !trial->product) {
    Buffer messages = {.arena = trial->arena};
    VEC_FOR (diagnostic, &trial->diagnostics)
      diagnostic_render(diagnostic, &messages);
    trial->judgement->messages = buffer_str(&messages);
    trial->status = TOOL_REJECTED;
  }
  VEC_PUSH(trial->arena, &trial->judgement->tools,
           (ToolResult){.name = "ours", .status = trial->status});
}

// The first LLVM's outcome may be `hosted`. Ours runs meanwhile, unless it has already.
static void judge_with_peers(TrialSession *session, Trial *trial, const Outcome *hosted) {
  Arena *arena = trial->arena;
  Judgement *judgement = trial->judgement;
  Peer *peers = ARENA_ARRAY(arena, Peer, session->tools->llvm.count);
  size_t count = 0;
  VEC_FOR (llvm, &session->tools->llvm) {
    const char *problem = NULL;
    if (!hosted || count)
      problem = tblgen_start(arena, llvm, limits_for(session, trial->input), &trial->request,
                             &peers[count].run);
    if (problem)
      judgement->missing_oracle = problem;
    else
      peers[count++].llvm = llvm;
  }
  if (!judgement->tools.count)
    judge_ours(session, trial);
  for (Peer *peer = peers; peer != peers + count; peer++) {
    peer->outcome = hosted && peer == peers ? *hosted : tblgen_finish(arena, &peer->run);
    peer->outcome.artefact = as_plain_text(arena, peer->outcome.artefact);
    VEC_PUSH(arena, &judgement->tools,
             (ToolResult){peer->llvm->name, peer->outcome.status, NULL, peer->run.command});
  }
  trial_decide(trial, peers, count);
  bool explains = trial->mode == JUDGE_FULL && !session->tools->skips_versions && !hosted &&
                  judgement->findings.count;
  for (size_t i = 0; explains && i < count; i++)
    judgement->tools.items[i + 1].version = program_version(arena, peers[i].run.program);
}

static bool is_worth_asking_llvm(const Trial *trial) {
  if (trial->input->generated && trial->departures & TD_DEPARTURE_LIMIT) {
    VEC_PUSH(trial->arena, &trial->judgement->not_compared,
             "a generated case that passes our limits");
    return false;
  }
  // Most steps of a reduction merely break a name, and so cannot keep a back end's finding.
  return !trial->input->sought || !trial->subject->build || trial->parsed ||
         trial->status != TOOL_REJECTED;
}

static void judge_case(TrialSession *session, Trial *trial) {
  Arena *arena = trial->arena;
  Judgement *judgement = trial->judgement;
  const Case *input = trial->input;
  choose_files(session, trial);
  trial->request =
      (TblgenRequest){session->subject->backend, input->name, as_plain_text(arena, input->text),
                      trial->options.include_folders, trial->options.macros};
  if (str_starts_with(input->text, STR("\xef\xbb\xbf")))
    VEC_PUSH(arena, &judgement->not_compared, "the byte-order mark, which llvm-tblgen rejects");
  if (input->generated || input->sought) {
    judge_ours(session, trial);
    if (!is_worth_asking_llvm(trial))
      return;
  }
  Outcome hosted;
  if (tblgen_host_run(&session->host, arena, session->tools->llvm.items, limits_for(session, input),
                      &trial->request, input->generated && trial->mode == JUDGE_QUICK, &hosted)) {
    size_t notes = judgement->not_compared.count;
    judge_with_peers(session, trial, &hosted);
    if (trial->mode == JUDGE_QUICK || !judgement->findings.count)
      return;
    judgement->tools.count = 1;
    judgement->findings.count = 0;
    judgement->not_compared.count = notes;
  }
  judge_with_peers(session, trial, NULL);
}

void trial_judge(void *context, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                 Judgement *judgements) {
  TrialSession *session = context;
  for (size_t i = 0; i < count; i++) {
    judge_case(session, &(Trial){.arena = arena,
                                 .subject = session->subject,
                                 .input = &cases[i],
                                 .judgement = &judgements[i],
                                 .mode = mode});
    arena_reset(&session->ours);
  }
}

TrialSession *trial_open(const Subject *subject, const Tools *tools) {
  Arena arena = {0};
  TrialSession *session = ARENA_NEW(&arena, TrialSession);
  const char *includes =
      path_join(&arena, dirname(str_copy(&arena, str_of(tools->llvm.items[0].folder))), "include");
  *session = (TrialSession){subject, tools, arena, {.limit = MEMORY_LIMIT}, includes, {0}};
  return session;
}

void trial_close(void *context) {
  TrialSession *session = context;
  Arena arena = session->arena;
  tblgen_host_close(&session->host);
  arena_free(&session->ours);
  arena_free(&arena);
}
