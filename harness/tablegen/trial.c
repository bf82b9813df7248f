// Runs the tools on a TableGen file. verdict.c says what their outcomes amount to.
#include "harness/tablegen/trial.h"

#include <errno.h>
#include <libgen.h>

#include "harness/tablegen/verdict.h"
#include "impl/support/file.h"
#include "oracles/folder.h"
#include "oracles/guard.h"

static const size_t MEMORY_LIMIT = (size_t)8 << 30;

// A generated case is small, and one that eats memory should fail before it times out.
static const size_t GENERATED_MEMORY_LIMIT = (size_t)1 << 30;
enum { EXERCISE_STEPS = 1 << 22 };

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

const void *trial_exercise(const Subject *subject, Arena *arena, const Case *input) {
  // The product refers to the trial's sources.
  Trial *trial = ARENA_NEW(arena, Trial);
  *trial = (Trial){.subject = subject,
                   .input = input,
                   .judgement = ARENA_NEW(arena, Judgement),
                   .options.step_limit = EXERCISE_STEPS,
                   .sources.arena = arena};
  run_ours(trial);
  return trial->product;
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

static Limits limits_for(const TrialSession *session, bool generated) {
  Limits limits = session->tools->limits;
  if (generated && session->subject->worker)
    limits.memory = GENERATED_MEMORY_LIMIT;
  return limits;
}

static ToolStatus judge_ours(TrialSession *session, Trial *trial) {
  ToolStatus status = guard_run(run_ours, trial);
  session->ours.escape = NULL;
  session->ours.limit = MEMORY_LIMIT;
  if (status != TOOL_ACCEPTED || trial->product)
    return status;
  Buffer messages = {.arena = trial->arena};
  VEC_FOR (diagnostic, &trial->diagnostics)
    diagnostic_render(diagnostic, &messages);
  trial->judgement->messages = buffer_str(&messages);
  return TOOL_REJECTED;
}

// `hosted` is the first LLVM's outcome, if the worker has given it.
static void judge_case(TrialSession *session, Trial *trial, JudgeMode mode, const Outcome *hosted) {
  Arena *arena = trial->arena;
  Judgement *judgement = trial->judgement;
  const Case *input = trial->input;
  choose_files(session, trial);
  TblgenRequest request = {session->subject->backend, input->name,
                           as_plain_text(arena, input->text), trial->options.include_folders,
                           trial->options.macros};
  if (str_starts_with(input->text, STR("\xef\xbb\xbf")))
    VEC_PUSH(arena, &judgement->not_compared, "the byte-order mark, which llvm-tblgen rejects");
  // Most steps of a reduction merely break a name, and so cannot keep a back end's finding.
  bool screens = input->sought && session->subject->build;
  ToolStatus status = screens ? judge_ours(session, trial) : TOOL_ACCEPTED;
  if (status == TOOL_REJECTED && !trial->parsed)
    return;
  if (screens && mode == JUDGE_QUICK && session->subject->predict &&
      session->subject->predict(trial))
    return;
  Peer *peers = ARENA_ARRAY(arena, Peer, session->tools->llvm.count);
  size_t count = 0;
  VEC_FOR (llvm, &session->tools->llvm) {
    const char *problem = NULL;
    if (!hosted || count)
      problem = tblgen_start(arena, llvm, limits_for(session, input->generated), &request,
                             &peers[count].run);
    if (problem)
      judgement->missing_oracle = problem;
    else
      peers[count++].llvm = llvm;
  }
  if (!screens)
    status = judge_ours(session, trial);
  VEC_PUSH(arena, &judgement->tools, (ToolResult){.name = "ours", .status = status});
  for (Peer *peer = peers; peer != peers + count; peer++) {
    peer->outcome = hosted && peer == peers ? *hosted : tblgen_finish(arena, &peer->run);
    peer->outcome.artefact = as_plain_text(arena, peer->outcome.artefact);
    VEC_PUSH(arena, &judgement->tools,
             (ToolResult){peer->llvm->name, peer->outcome.status, NULL, peer->run.command});
  }
  trial_decide(trial, mode, status, peers, count);
  for (size_t i = 0; mode == JUDGE_FULL && judgement->findings.count && i < count; i++)
    judgement->tools.items[i + 1].version = program_version(arena, peers[i].run.program);
}

// The worker reads no files and knows no macros.
static bool suits_worker(const Case *input) {
  return !input->options->defines.count && !str_contains(input->text, STR("include"));
}

static const char *ask_worker(TrialSession *session, Arena *arena, const Case *cases, size_t count,
                              Outcome *outcomes) {
  if (!session->worker) {
    Names arguments = {0};
    VEC_PUSH(arena, &arguments, worker_path(arena, session->subject->worker));
    if (cases->generated)
      VEC_PUSH(arena, &arguments, "--small-stack");
    session->worker = worker_open(&arguments, limits_for(session, cases->generated));
  }
  StrVec requests = {0};
  for (size_t i = 0; i < count; i++)
    if (suits_worker(&cases[i]))
      VEC_PUSH(arena, &requests, as_plain_text(arena, cases[i].text));
  return worker_run(session->worker, arena, requests.items, requests.count, outcomes);
}

void trial_judge(void *context, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                 Judgement *judgements) {
  TrialSession *session = context;
  bool hosts =
      mode == JUDGE_QUICK && session->subject->worker && session->tools->llvm.items->linked;
  Outcome *hosted = ARENA_ARRAY(arena, Outcome, count);
  const char *problem = hosts ? ask_worker(session, arena, cases, count, hosted) : NULL;
  for (size_t i = 0; i < count; i++) {
    Trial trial = {.arena = arena,
                   .subject = session->subject,
                   .input = &cases[i],
                   .judgement = &judgements[i]};
    judgements[i].missing_oracle = problem;
    if (!problem)
      judge_case(session, &trial, mode, hosts && suits_worker(&cases[i]) ? hosted++ : NULL);
    arena_reset(&session->ours);
  }
}

TrialSession *trial_open(const Subject *subject, const Tools *tools) {
  Arena arena = {0};
  TrialSession *session = ARENA_NEW(&arena, TrialSession);
  const char *includes =
      path_join(&arena, dirname(str_copy(&arena, str_of(tools->llvm.items[0].folder))), "include");
  *session = (TrialSession){subject, tools, arena, {.limit = MEMORY_LIMIT}, includes, NULL};
  return session;
}

void trial_close(void *context) {
  TrialSession *session = context;
  Arena arena = session->arena;
  worker_close(session->worker);
  arena_free(&session->ours);
  arena_free(&arena);
}
