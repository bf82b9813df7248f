#include "harness/engine/target.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

const char *target_inbox_path(Arena *arena, const char *inbox, Str text) {
  return str_format(arena, "%s/%016" PRIx64, inbox, str_hash(text));
}

static const char *tool_options(Arena *arena, const Tools *tools) {
  Buffer words = {.arena = arena};
  buffer_format(&words, "--timeout\n%g", tools->limits.seconds);
  VEC_FOR (llvm, &tools->llvm)
    buffer_format(&words, "\n--llvm\n%s", llvm->folder);
  VEC_FOR (gas, &tools->gas)
    if (gas->path)
      buffer_format(&words, "\n--gas\n%s", gas->path);
  return buffer_text(&words);
}

Names target_environment(Arena *arena, const Language *language, const Tools *tools,
                         const char *inbox) {
  const char *const variables[][2] = {
      {"PATH", getenv("PATH")},
      {"LD_LIBRARY_PATH", getenv("LD_LIBRARY_PATH")},
      {"TMPDIR", getenv("TMPDIR")},
      {TARGET_LANGUAGE_VARIABLE, language->name},
      {TARGET_TOOLS_VARIABLE, tools ? tool_options(arena, tools) : NULL},
      {TARGET_INBOX_VARIABLE, inbox}};
  Names environment = {0};
  for (size_t i = 0; i < COUNT_OF(variables); i++)
    if (variables[i][1])
      VEC_PUSH(arena, &environment, str_format(arena, "%s=%s", variables[i][0], variables[i][1]));
  return environment;
}

const char *target_find(Arena *arena, const char *name, const char **problem) {
  const char *path = program_path(arena, name);
  if (access(path, X_OK) == 0)
    return path;
  *problem =
      str_format(arena, "this build lacks %s; `scripts/run fuzz --engine ...` builds it", name);
  return NULL;
}

bool target_case(Arena *arena, const Language *language, Str text, const char *fixed, Case *input) {
  static const CaseOptions NO_OPTIONS;
  *input = (Case){.name = str_format(arena, "input%s", language->endings[0]),
                  .text = {str_copy(arena, text), text.length},
                  .options = &NO_OPTIONS,
                  .generated = true};
  if (case_apply_first_line(arena, input))
    return false;
  if (fixed && fixed[0]) {
    // Of two values for one option, the later counts.
    Case both = {.text = str_of(str_format(arena, "# difftest:%s%s",
                                           case_options_text(arena, input->options), fixed)),
                 .options = &NO_OPTIONS};
    if (case_apply_first_line(arena, &both))
      return false;
    input->options = both.options;
  }
  CaseOptions *options = arena_copy(arena, input->options, sizeof *options);
  options->sanitized = false;
  input->options = options;
  return true;
}

const CaseOptions *target_fixed_options(Arena *arena, const Language *language) {
  Case empty;
  target_case(arena, language, STR(""), getenv(TARGET_OPTIONS_VARIABLE), &empty);
  return empty.options;
}

// Names the fault by the sanitizer's summary, without its addresses, sizes and line numbers.
static const char *cause_in(Arena *arena, Str report) {
  const char *summary = strstr(report.data, "SUMMARY: ");
  Str rest = str_of(summary ? summary + strlen("SUMMARY: ") : "the target died"),
      line = str_cut(&rest, '\n');
  Names words = {0};
  while (line.length) {
    const char *word = str_copy(arena, str_cut(&line, ' '));
    if (strchr(word, '/'))
      word = str_copy(arena, (Str){basename(word), strcspn(basename(word), ":+)")});
    if (word[0] && !strchr("0123456789(", word[0]))
      VEC_PUSH(arena, &words, word);
  }
  return names_join(arena, &words, " ");
}

void target_judge(const Session *session, Arena *arena, const Case *input, Judgement *judgement) {
  const Language *language = session->language;
  const char *target = target_find(arena, LIBFUZZER_TARGET, &judgement->missing_oracle);
  if (!target)
    return;
  Command command = {.input = case_standalone(arena, language, input).text,
                     .environment = target_environment(arena, language, session->tools, NULL),
                     .limits.seconds = TARGET_WALL_SECONDS};
  COMMAND_ADD(arena, &command, target, "-exact_artifact_path=/dev/null", "/proc/self/fd/0");
  ProcessResult result = process_run(arena, &command);
  if (result.end == PROCESS_NOT_STARTED ||
      (result.end == PROCESS_EXITED && result.code == EXIT_NO_ORACLE)) {
    judgement->missing_oracle = str_format(arena, "%s cannot run: %s\n%s", target,
                                           process_end_text(arena, &result), result.err.data);
    return;
  }
  const char *cause = result.end == PROCESS_TIMED_OUT ? TARGET_HANGS : cause_in(arena, result.err);
  ToolStatus status = process_status(&result) == TOOL_ACCEPTED ? TOOL_ACCEPTED
                      : strcmp(cause, TARGET_HANGS) == 0       ? TOOL_TIMEOUT
                                                               : TOOL_CRASHED;
  VEC_PUSH(
      arena, &judgement->tools,
      (ToolResult){"ours", status, DIFFTEST_VERSION,
                   str_format(arena, "%s=%s %s= %s %s", TARGET_LANGUAGE_VARIABLE, language->name,
                              TARGET_TOOLS_VARIABLE, LIBFUZZER_TARGET,
                              command_line(arena, &(Names){(const char *[]){input->name}, 1, 0}))});
  if (status == TOOL_ACCEPTED)
    return;
  Finding *finding = judgement_add(
      arena, judgement, status == TOOL_TIMEOUT ? VERDICT_TIMEOUT : VERDICT_CRASH, "ours", cause);
  finding->summary = str_format(arena, "The fuzz target stops: %s.", cause);
  VEC_PUSH(arena, &finding->panes, (Pane){"ours", result.err});
}
