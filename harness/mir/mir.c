// Works out each case's target and task, and keeps a worker for each target.
#include "harness/mir/mir.h"

#include "harness/mir/exercise.h"
#include "harness/mir/generate.h"
#include "harness/mir/passes.h"
#include "harness/session.h"

#define MEMORY_LIMIT ((size_t)8 << 30)

MirHost *mir_session_host(MirSession *session, const char *triple, Judgement *failure) {
  MirHost *host = map_get(&session->hosts, str_of(triple));
  if (!host) {
    host = mir_host_open(&session->arena, triple, session->tools->limits);
    map_put(&session->arena, &session->hosts, str_of(host->triple), host);
  }
  if (!host->problem)
    return host;
  *(host->unknown_target ? &failure->bad_input : &failure->missing_oracle) = host->problem;
  return NULL;
}

static const char *word_after(Arena *arena, Str text, const char *mark) {
  const char *found = strstr(text.data, mark);
  if (!found)
    return NULL;
  found += strlen(mark);
  found += strspn(found, "= \"");
  return str_copy(arena, (Str){found, strcspn(found, "\" \t\r\n")});
}

// LLVM's own tests name their target on a RUN line.
static const char *triple_of(Arena *arena, const Case *input) {
  const char *triple = input->options->triple;
  if (!triple)
    triple = word_after(arena, input->text, " -mtriple");
  if (!triple)
    triple = word_after(arena, input->text, "target triple");
  return triple && *triple ? triple : MIR_DEFAULT_TRIPLE;
}

// A finding is stored as input.mir whatever it holds, so the ending alone cannot tell.
static bool is_ir(const Case *input) {
  if (str_ends_with(str_of(input->name), STR(".ll")) ||
      str_starts_with(input->text, STR("BC\xc0\xde")))
    return true;
  for (Str rest = input->text; rest.length;) {
    Str line = str_cut(&rest, '\n');
    if (str_starts_with(line, STR("---")) || str_starts_with(line, STR("name:")))
      return false;
    if (str_starts_with(line, STR("define ")))
      return true;
  }
  return false;
}

static LlcJob job_of(const Case *input) {
  LlcJob job = {input->text, is_ir(input), input->options->run_pass, input->options->stop_after};
  if (job.is_ir) {
    str_consume(&job.text, STR("\xef\xbb\xbf"));
    job.text = str_from(job.text, first_line_length(job.text));
  }
  if (job.is_ir && !job.run_pass && !job.stop_after)
    job.stop_after = MIR_DEFAULT_PASS;
  return job;
}

static void describe_tools(MirSession *session, Arena *arena, const Case *input,
                           Judgement *judgement) {
  LlcJob job = job_of(input);
  VEC_FOR (tool, &judgement->tools) {
    VEC_FOR (llvm, &session->tools->llvm) {
      Llc llc;
      if (strcmp(tool->name, llvm->name) != 0 ||
          !mir_find_llc(arena, session, llvm, triple_of(arena, input), &llc, judgement))
        continue;
      if (!session->tools->skips_versions && !map_get(&session->versions, str_of(llc.path)))
        map_put(&session->arena, &session->versions,
                str_of(str_copy(&session->arena, str_of(llc.path))),
                (void *)program_version(&session->arena, llc.path));
      tool->version = map_get(&session->versions, str_of(llc.path));
      tool->command = llc_command(arena, &llc, &job, input->name);
    }
  }
}

// Printing and reading back costs several parses, so a campaign does it for a sample of its cases.
static MirTrial trial_of(const MirSession *session, JudgeMode mode, const Case *input,
                         MirHost *host, Judgement *judgement) {
  enum { LLVM_SAMPLE = 8, OUR_SAMPLE = 16 };
  uint64_t draw = mode == JUDGE_FULL || input->sought ? 0 : str_hash(input->text);
  bool seeks_other = input->sought && !int_map_find(&session->ours_blamed, input->sought);
  return (MirTrial){.name = input->name,
                    .text = input->text,
                    .host = host,
                    .generated = input->generated,
                    .checks_our_printer =
                        mode == JUDGE_FULL || (!seeks_other && draw % OUR_SAMPLE == 0),
                    .checks_llvm_printer = draw % LLVM_SAMPLE == 0,
                    .judgement = judgement};
}

// A step in the reduction of a crash or a hang. The reducer takes only the first that keeps the
// finding and offers the later ones again, so those are not run.
static void judge_costly(MirSession *session, Arena *arena, JudgeMode mode, MirTrial trial,
                         uint64_t sought, IntMap *kept) {
  const Judgement *earlier = int_map_get(kept, sought);
  if (earlier) {
    *trial.judgement = *earlier;
    return;
  }
  mir_judge_trials(session, arena, mode, &trial, 1);
  if (judgement_find(trial.judgement, sought))
    int_map_entry(arena, kept, sought)->value = trial.judgement;
}

static void remember_findings(MirSession *session, const Judgement *judgement) {
  VEC_FOR (finding, &judgement->findings) {
    if (names_contain(&finding->blame, "ours"))
      int_map_entry(&session->arena, &session->ours_blamed, finding_hash(finding));
    if (finding->verdict >= VERDICT_TIMEOUT)
      int_map_entry(&session->arena, &session->costly, finding_hash(finding));
  }
}

static void judge(void *context, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                  Judgement *judgements) {
  MirSession *session = context;
  VEC(MirTrial) trials = {0};
  VEC_RESERVE(arena, &trials, count);
  IntMap kept = {0};
  for (size_t i = 0; i < count; i++) {
    const Case *input = &cases[i];
    MirHost *host = mir_session_host(session, triple_of(arena, input), &judgements[i]);
    LlcJob job = job_of(input);
    if (!host)
      continue;
    if (job.run_pass && job.stop_after)
      judgements[i].bad_input = "give --run-pass or --stop-after, not both";
    else if (job.run_pass && job.is_ir)
      judgements[i].bad_input = "--run-pass needs MIR; for LLVM IR, use --stop-after";
    else if (job.run_pass || job.stop_after)
      mir_judge_passes(session, arena, mode, host, &job, &judgements[i]);
    else if (int_map_find(&session->costly, input->sought))
      judge_costly(session, arena, mode, trial_of(session, mode, input, host, &judgements[i]),
                   input->sought, &kept);
    else
      VEC_PUSH(arena, &trials, trial_of(session, mode, input, host, &judgements[i]));
  }
  mir_judge_trials(session, arena, mode, trials.items, trials.count);
  for (size_t i = 0; i < count; i++) {
    remember_findings(session, &judgements[i]);
    if (mode == JUDGE_FULL && judgements[i].findings.count)
      describe_tools(session, arena, &cases[i], &judgements[i]);
  }
}

static void *open_session(const Tools *tools) {
  Arena arena = {0};
  MirSession *session = ARENA_NEW(&arena, MirSession);
  *session = (MirSession){.tools = tools, .arena = arena, .ours = {.limit = MEMORY_LIMIT}};
  return session;
}

static void close_session(void *context) {
  MirSession *session = context;
  VEC_FOR (entry, &session->hosts.entries)
    mir_host_close(entry->value);
  arena_free(&session->ours);
  Arena arena = session->arena;
  arena_free(&arena);
}

static void dump_target(void *session, const char *triple, Buffer *out, Judgement *failure) {
  const MirHost *host = mir_session_host(session, triple, failure);
  if (!host)
    return;
  buffer_format(out, MIR_VOCABULARY_HEADING "%.*s\n", STR_ARG(host->vocabulary.triple));
  VEC_FOR (line, &host->vocabulary.lines) {
    buffer_add(out, *line);
    buffer_add_char(out, '\n');
  }
}

const Language MIR_LANGUAGE = {
    .name = "mir",
    .endings = {".mir", ".ll"},
    .comment = "#",
    .timeout = 120,
    .batch_size = 256,
    .open = open_session,
    .close = close_session,
    .judge = judge,
    .generate = mir_generate,
    .simplify = mir_simplify,
    .exercise = mir_exercise,
    .dump_target = dump_target,
};
