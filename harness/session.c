#include "harness/session.h"

#include "harness/engine/target.h"
#include <errno.h>

#include "impl/support/file.h"
#include "impl/support/map.h"

int tools_from_options(Arena *arena, const Options *options, double timeout, Tools *tools) {
  *tools = (Tools){.limits = {.seconds = options->timeout ? options->timeout : timeout,
                              .memory = (size_t)8 << 30,
                              .file_size = FILE_SIZE_LIMIT},
                   .timeout_is_default = !options->timeout};
  const char *problem = tools_choose(arena, &options->llvm, &options->gas, tools);
  return problem ? complain(EXIT_NO_ORACLE, "%s", problem) : 0;
}

Session session_open(const Language *language, const Tools *tools) {
  return (Session){language, tools, language->open(tools)};
}

void session_close(Session *session) {
  if (session->language)
    session->language->close(session->state);
  *session = (Session){0};
}

static void add_source_lines(Arena *arena, const Case *input, Judgement *judgement) {
  StrVec lines = {0};
  Str rest = input->text;
  VEC_FOR (finding, &judgement->findings) {
    if (!finding->line || finding->file || finding->source.length)
      continue;
    while (lines.count < finding->line && rest.length)
      VEC_PUSH(arena, &lines, str_trim(str_cut(&rest, '\n')));
    if (finding->line <= lines.count)
      finding->source = lines.items[finding->line - 1];
  }
}

Judgement *session_judge(const Session *session, Arena *arena, JudgeMode mode, const Case *cases,
                         size_t count) {
  Judgement *judgements = ARENA_ARRAY(arena, Judgement, count);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && !cases[end].options->sanitized)
      end++;
    if (end > first)
      session->language->judge(session->state, arena, mode, cases + first, end - first,
                               judgements + first);
    else
      target_judge(session, arena, &cases[first], &judgements[end++]);
  }
  for (size_t i = 0; mode == JUDGE_FULL && i < count; i++)
    add_source_lines(arena, &cases[i], &judgements[i]);
  return judgements;
}

// Some tools take a lone CR for the end of a line, and the others for a space.
static bool has_old_mac_lines(Str text) {
  text = str_trim(text);
  return !str_contains(text, STR("\n")) && str_contains(text, STR("\r")) &&
         !str_contains(text, STR("\0"));
}

const char *case_load(Arena *arena, const char *path, const CaseOptions *options, Case *input) {
  *input = (Case){.name = path, .options = options};
  int error = file_read_argument(arena, path, &input->text);
  if (error == EFBIG)
    return "it is larger than 1 GiB";
  if (!error && has_old_mac_lines(input->text))
    return "its lines end in CR alone; save it with LF or CRLF";
  return error ? strerror(error) : case_apply_first_line(arena, input);
}

Case case_standalone(Arena *arena, const Language *language, const Case *input) {
  CaseOptions *options = arena_copy(arena, input->options, sizeof *options);
  Case standalone = {.name = str_format(arena, "input%s", language->endings[0]),
                     .options = options,
                     .generated = input->generated};
  // A language of binary files has no first line to write; its text files keep their own.
  if (!language->comment && first_line_length(input->text) && language->endings[1]) {
    standalone.name = str_format(arena, "input%s", language->endings[1]);
    standalone.text = input->text;
    return standalone;
  }
  options->language = NULL;
  if (language_of(&standalone) != language)
    options->language = language->name;
  Str body = str_from(input->text, first_line_length(input->text));
  str_consume(&body, STR("\xef\xbb\xbf"));
  Buffer text = {.arena = arena};
  if (language->comment)
    buffer_format(&text, "%s difftest:%s\n", language->comment, case_options_text(arena, options));
  buffer_add(&text, body);
  standalone.text = (Str){buffer_text(&text), text.count};
  return standalone;
}

int judgement_complain(const Judgement *judgement, const char *name) {
  if (judgement->bad_input)
    return complain(EXIT_USAGE, "%s: %s", name, judgement->bad_input);
  return judgement->missing_oracle ? complain(EXIT_NO_ORACLE, "%s", judgement->missing_oracle) : 0;
}

const Finding *judgement_find(const Judgement *judgement, uint64_t hash) {
  VEC_FOR (finding, &judgement->findings)
    if (finding_hash(finding) == hash)
      return finding;
  return NULL;
}

const Finding *judgement_worst(const Judgement *judgement) {
  Verdict worst = judgement_verdict(judgement);
  VEC_FOR (finding, &judgement->findings)
    if (finding->verdict == worst && verdict_is_mismatch(worst))
      return finding;
  return NULL;
}

uint64_t judgement_shape(const Judgement *judgement) {
  const Finding *worst = judgement_worst(judgement);
  uint64_t shape = worst ? finding_hash(worst) : hash_combine(0, judgement_verdict(judgement));
  VEC_FOR (tool, &judgement->tools)
    shape = hash_combine(shape, tool->status);
  return shape;
}

bool judgement_timed_out(const Judgement *judgement) {
  VEC_FOR (tool, &judgement->tools)
    if (tool->status == TOOL_TIMEOUT)
      return true;
  return false;
}

bool judgement_blames(const Judgement *judgement, const char *tool) {
  VEC_FOR (finding, &judgement->findings)
    if (verdict_is_mismatch(finding->verdict) && names_contain(&finding->blame, tool))
      return true;
  return false;
}
