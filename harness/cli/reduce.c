// difftest reduce: the smallest input goes to standard output, and its finding to standard error.
#include "harness/reduce.h"

#include "harness/cli/commands.h"
#include "harness/display.h"
#include "harness/jobs.h"
#include "oracles/guard.h"

int open_for_file(Arena *arena, const Options *options, const char *path, Case *input,
                  Session *session) {
  const char *problem = case_load(arena, path, &options->input, input);
  if (problem)
    return complain(EXIT_USAGE, "%s: %s", path, problem);
  const Language *language = language_of(input);
  if (!language)
    return complain(EXIT_USAGE, "%s: its language is not known; give --language", path);
  Tools *tools = ARENA_NEW(arena, Tools);
  int status = tools_from_options(arena, options, language->timeout, tools);
  if (status)
    return status;
  tools->skips_versions = true;
  guard_install(tools->limits.seconds);
  *session = session_open(language, tools);
  return 0;
}

const Finding *chosen_finding(Arena *arena, const Options *options, const Judgement *judgement) {
  if (!options->signature)
    return judgement_worst(judgement);
  VEC_FOR (finding, &judgement->findings)
    if (strcmp(finding_signature(arena, finding), options->signature) == 0)
      return finding;
  return NULL;
}

// Prints the reduced case if the stock tools show the finding on it.
static bool print_if_confirmed(const Session *session, Arena *arena, const Reduction *reduction) {
  Case input = case_standalone(arena, session->language, &reduction->input);
  input.name = reduction->input.name; // its ending and its folder can matter
  const Finding *finding =
      judgement_find(session_judge(session, arena, JUDGE_FULL, &input, 1), reduction->hash);
  if (!finding)
    return false;
  Buffer text = {.arena = arena};
  Display display = display_for_output(&text);
  display_finding(&display, "(reduced)", finding);
  fputs(buffer_text(&text), stderr);
  fwrite(input.text.data, 1, input.text.length, stdout);
  return true;
}

// The lines of `input` within `reach` of `line`.
static Case lines_around(Arena *arena, const Case *input, size_t line, size_t reach) {
  Str rest = input->text;
  size_t at = 1;
  for (; at + reach < line && rest.length; at++)
    str_cut(&rest, '\n');
  Str window = rest;
  for (; at <= line + reach && rest.length; at++)
    str_cut(&rest, '\n');
  window.length -= rest.length;
  Case part = *input;
  part.text = (Str){str_copy(arena, window), window.length};
  return part;
}

static bool shows_quickly(const Session *session, const Case *input, uint64_t hash) {
  Arena arena = {0};
  bool shows = judgement_find(session_judge(session, &arena, JUDGE_QUICK, input, 1), hash);
  arena_free(&arena);
  return shows;
}

// Most findings need only their own line and a few beside it, and trying those first saves halving
// a large file. Returns false if the quick judgement does not show the finding at all.
static bool find_start(const Session *session, Arena *arena, size_t line, Reduction *start) {
  enum { GROWTH = 8 };
  for (size_t reach = 0; line && !jobs_interrupted(); reach = reach * GROWTH + 2) {
    Case part = lines_around(arena, &start->input, line, reach);
    if (part.text.length > start->input.text.length / 4)
      break;
    if (shows_quickly(session, &part, start->hash)) {
      start->input = part;
      return true;
    }
  }
  return shows_quickly(session, &start->input, start->hash);
}

static int reduce_file(const Session *session, Arena *arena, const Options *options,
                       const Case *input) {
  const Judgement *judgement = session_judge(session, arena, JUDGE_FULL, input, 1);
  int status = judgement_complain(judgement, input->name);
  if (status)
    return status;
  const Finding *finding = chosen_finding(arena, options, judgement);
  if (!finding) {
    fprintf(stderr, "nothing to reduce: the input has no %s\n",
            options->signature ? "finding with that signature" : "mismatch");
    return EXIT_AGREED;
  }
  double deadline = options->time ? clock_seconds() + options->time : 0;
  jobs_catch_interrupts();
  const Reduction whole = {*input, finding_hash(finding)};
  Reduction start = whole;
  bool quick_shows_it = find_start(session, arena, finding->file ? 0 : finding->line, &start);
  for (JudgeMode mode = quick_shows_it ? JUDGE_QUICK : JUDGE_FULL; mode <= JUDGE_FULL; mode++) {
    Reduction reduction = mode == JUDGE_QUICK ? start : whole;
    if (!reduce_all(session, arena, mode, &reduction, 1, deadline))
      fputs("stopped early: this is the smallest so far\n", stderr);
    if (print_if_confirmed(session, arena, &reduction))
      return EXIT_MISMATCH;
  }
  return complain(EXIT_USAGE, "%s: the finding does not show on every run", input->name);
}

int reduce_command(Arena *arena, const char *name, const Options *options) {
  (void)name;
  Case input;
  Session session = {0};
  int status = open_for_file(arena, options, options->arguments.items[0], &input, &session);
  if (!status)
    status = reduce_file(&session, arena, options, &input);
  session_close(&session);
  return status;
}
