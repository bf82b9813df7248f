#include "harness/mir/exercise.h"

#include <jansson.h>

#include "harness/mir/ours.h"

// False if the text carries none.
static bool read_vocabulary(Arena *arena, Str text, MirVocabulary *vocabulary) {
  Buffer lines = {.arena = arena};
  buffer_add_text(&lines, MIR_VOCABULARY_HEADING "the target\n");
  while (text.length) {
    Str line = str_cut(&text, '\n');
    if (str_consume(&line, STR(MIR_VOCABULARY_MARK))) {
      buffer_add(&lines, line);
      buffer_add_char(&lines, '\n');
    }
  }
  return !mir_vocabulary_read(arena, buffer_str(&lines), vocabulary) && vocabulary->lines.count;
}

static bool writes_json(Arena *arena, OurReading *ours) {
  Buffer out = {.arena = arena};
  mir_write_json(&ours->tree, ours->tree.nodes.items, &ours->sources, &out);
  json_error_t error;
  json_t *tree = json_loadb(out.items, out.count, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
  bool valid = tree || json_error_code(&error) == json_error_stack_overflow;
  json_decref(tree);
  return valid;
}

// Whether ours makes the same of the text with `to` in place of each `from`.
static bool ignores(Arena *arena, const Case *input, const OurReading *ours, Str from, Str to) {
  Buffer text = {.arena = arena}, printed = {.arena = arena};
  for (Str rest = input->text; rest.length;) {
    bool found = str_starts_with(rest, from);
    buffer_add(&text, found ? to : str_slice(rest, 0, 1));
    rest = str_from(rest, found ? from.length : 1);
  }
  OurReading other;
  mir_read_ours(arena, input->name, (Str){buffer_text(&text), text.count}, NULL, false, &other);
  if (other.status == TOOL_ACCEPTED)
    mir_print(&other.tree, &printed);
  return other.status == ours->status && str_equal(buffer_str(&printed), ours->printed);
}

static const char *check(Arena *arena, const Case *input, const MirVocabulary *vocabulary,
                         OurReading *ours) {
  mir_read_ours(arena, input->name, input->text, vocabulary, true, ours);
  if (ours->status == TOOL_CRASHED || ours->status == TOOL_TIMEOUT)
    return "crashes or hangs";
  if (ours->broken_property)
    return ours->broken_property;
  if (ours->status == TOOL_ACCEPTED)
    return writes_json(arena, ours) ? NULL : "writes invalid JSON";
  Buffer messages = {.arena = arena};
  VEC_FOR (diagnostic, &ours->diagnostics)
    diagnostic_render(diagnostic, &messages);
  return messages.count || ours->refusal ? NULL : "rejects without a message";
}

const char *mir_exercise(Arena *arena, const Case *input) {
  OurReading plain, checked;
  const char *broken = check(arena, input, NULL, &plain);
  if (!broken && !memchr(input->text.data, '\r', input->text.length) &&
      !ignores(arena, input, &plain, STR("\n"), STR("\r\n")))
    broken = "reads CRLF unlike LF";
  // With the comment, libyaml is shown the whole document.
  if (!broken && !ignores(arena, input, &plain, STR("\n---\n"), STR("\n--- #\n")))
    broken = "reads a document's head unlike libyaml";
  MirVocabulary vocabulary;
  if (broken || !read_vocabulary(arena, input->text, &vocabulary))
    return broken;
  broken = check(arena, input, &vocabulary, &checked);
  if (!broken && checked.status == TOOL_ACCEPTED && plain.status != TOOL_ACCEPTED)
    broken = "rejects without a vocabulary what it accepts with one";
  return broken;
}
