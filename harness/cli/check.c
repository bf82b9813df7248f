// difftest asm|mir|tablegen|matcher|spirv: judges the user's files.
#include "harness/baseline.h"
#include "harness/cli/commands.h"
#include "harness/cli/inputs.h"
#include "harness/display.h"
#include "harness/json.h"
#include "oracles/folder.h"

typedef struct Check {
  const Options *options;
  const Language *language;
  Tools tools;
  Session session;
  Names paths;
  Baseline accepted, written;
  size_t by_verdict[VERDICT_COUNT], unreadable;
} Check;

// A result is this verdict byte, a line of signatures for --write-baseline, and the text to print.
enum { NO_VERDICT = VERDICT_COUNT };

static json_t *judgement_json(Arena *arena, const char *path, const Judgement *judgement) {
  json_t *findings = json_array();
  VEC_FOR (finding, &judgement->findings)
    json_array_append_new(findings, json_finding(arena, finding));
  return json_pack("{so ss so so so so*}", "input", json_text(str_of(path)), "verdict",
                   verdict_name(judgement_verdict(judgement)), "tools", json_statuses(judgement),
                   "findings", findings, "not_compared", json_names(&judgement->not_compared),
                   "trees", judgement->panes.count ? json_panes(&judgement->panes) : NULL);
}

// For --signature: a bisection follows one finding, whatever else comes and goes.
static void keep_only(Arena *arena, const char *signature, Judgement *judgement) {
  size_t count = judgement->findings.count, kept = 0;
  VEC_FOR (finding, &judgement->findings)
    if (strcmp(finding_signature(arena, finding), signature) == 0)
      judgement->findings.items[kept++] = *finding;
  judgement->findings.count = kept;
  if (kept < count)
    VEC_PUSH(arena, &judgement->not_compared,
             str_format(arena, "findings that --signature leaves out: %zu", count - kept));
}

static void describe(const Check *check, const char *path, Judgement *judgement, Buffer *result) {
  Arena *arena = result->arena;
  if (check->options->signature)
    keep_only(arena, check->options->signature, judgement);
  buffer_add_char(result, NO_VERDICT);
  VEC_FOR (finding, &judgement->findings)
    if (check->written.path && verdict_is_mismatch(finding->verdict))
      buffer_format(result, "%s ", finding_signature(arena, finding));
  buffer_add_char(result, '\n');
  if (judgement->bad_input) {
    buffer_add_text(result, judgement->bad_input);
    return;
  }
  size_t accepted = baseline_apply(&check->accepted, arena, path, judgement);
  result->items[0] = (char)judgement_verdict(judgement);
  if (check->options->json) {
    json_t *json = judgement_json(arena, path, judgement);
    if (accepted)
      json_object_set_new(json, "in_baseline", json_integer((json_int_t)accepted));
    json_add_line(result, json);
  } else {
    Display display = display_for_output(result);
    display_judgement(&display, path, judgement, accepted, check->options->verbose);
  }
}

static int judge_files(void *context, Arena *arena, size_t first, size_t count, Buffer *results) {
  Check *check = context;
  if (!check->session.language)
    check->session = session_open(check->language, &check->tools);
  Cases cases = {0};
  for (size_t i = 0; i < count; i++) {
    Case input;
    const char *path = check->paths.items[first + i];
    const char *problem = case_load(arena, path, &check->options->input, &input);
    if (problem)
      describe(check, path, &(Judgement){.bad_input = problem}, &results[i]);
    else
      VEC_PUSH(arena, &cases, input);
  }
  Judgement *judgement =
      session_judge(&check->session, arena, JUDGE_FULL, cases.items, cases.count);
  for (size_t i = 0; i < count; i++) {
    if (results[i].count)
      continue;
    if (judgement->missing_oracle)
      return complain(EXIT_NO_ORACLE, "%s", judgement->missing_oracle);
    describe(check, check->paths.items[first + i], judgement++, &results[i]);
  }
  return 0;
}

static void finish_job(void *context) {
  session_close(&((Check *)context)->session);
}

static void take_result(void *context, size_t index, Str result) {
  Check *check = context;
  const char *path = check->paths.items[index];
  size_t verdict = (unsigned char)result.data[0];
  result = str_from(result, 1);
  for (Str signatures = str_cut(&result, '\n'); signatures.length;)
    baseline_add(&check->written, path, str_cut(&signatures, ' '));
  if (verdict == NO_VERDICT) {
    complain(EXIT_USAGE, "%s: %s", path, result.data);
    check->unreadable++;
  } else {
    fwrite(result.data, 1, result.length, stdout);
    check->by_verdict[verdict]++;
  }
}

static int add_folder(Check *check, Arena *arena, const char *folder) {
  Names all = {0};
  int error = folder_list(arena, folder, &all);
  if (error)
    return complain(EXIT_USAGE, "cannot list all of %s: %s", folder, strerror(error));
  VEC_FOR (path, &all)
    if (language_takes(check->language, *path))
      VEC_PUSH(arena, &check->paths, *path);
  return 0;
}

static int find_inputs(Check *check, Arena *arena) {
  int status = 0;
  VEC_FOR (argument, &check->options->arguments) {
    if (!is_folder(*argument))
      VEC_PUSH(arena, &check->paths, *argument);
    else if ((status = add_folder(check, arena, *argument)))
      return status;
  }
  if (check->paths.count)
    return 0;
  if (check->options->arguments.count)
    return complain(EXIT_USAGE, "there is no %s file in %s", check->language->endings[0],
                    names_join(arena, &check->options->arguments, ", "));
  if (!check->language->default_input)
    return complain(EXIT_USAGE, "name a file, a folder or -");
  const char *problem, *path = check->language->default_input(arena, &check->tools, &problem);
  VEC_PUSH(arena, &check->paths, path);
  return path ? 0 : complain(EXIT_NO_ORACLE, "%s", problem);
}

static int dump_target(const Check *check, Arena *arena) {
  Session session = session_open(check->language, &check->tools);
  Buffer text = {.arena = arena};
  Judgement failure = {0};
  check->language->dump_target(session.state, check->options->dump_target, &text, &failure);
  int status = judgement_complain(&failure, "--dump-target");
  if (!status)
    fwrite(text.items, 1, text.count, stdout);
  session_close(&session);
  return status;
}

static int conclude(Check *check, Arena *arena) {
  Names counts = {0};
  bool mismatch = false;
  for (size_t verdict = VERDICT_COUNT; verdict--;) {
    size_t count = check->by_verdict[verdict];
    mismatch |= count && verdict_is_mismatch(verdict);
    if (count)
      VEC_PUSH(arena, &counts, str_format(arena, "%zu %s", count, verdict_name(verdict)));
  }
  if (check->unreadable)
    VEC_PUSH(arena, &counts, str_format(arena, "%zu not judged", check->unreadable));
  if (check->paths.count > 1 && !check->options->json)
    printf("%zu inputs: %s\n", check->paths.count, names_join(arena, &counts, ", "));
  if (check->unreadable)
    return EXIT_USAGE;
  int status = baseline_write(&check->written);
  return status ? status : mismatch ? EXIT_MISMATCH : EXIT_AGREED;
}

int check_command(Arena *arena, const char *name, const Options *options) {
  Check check = {.options = options,
                 .language = language_named(name),
                 .accepted = {.arena = arena, .path = options->baseline},
                 .written = {.arena = arena, .path = options->write_baseline}};
  if (!check.language)
    return complain(EXIT_USAGE, "this build has no language '%s'", name);
  int status = tools_from_options(arena, options, check.language->timeout, &check.tools);
  check.tools.skips_versions = true;
  if (!status && options->dump_target)
    return dump_target(&check, arena);
  if (status || (status = baseline_read(&check.accepted)) || (status = find_inputs(&check, arena)))
    return status;
  status = inputs_run(&(InputWork){.count = check.paths.count,
                                   .jobs = jobs_count(options),
                                   .timeout = check.tools.limits.seconds,
                                   .context = &check,
                                   .process = judge_files,
                                   .finish_job = finish_job,
                                   .take = take_result});
  return status ? status : conclude(&check, arena);
}
