#include "harness/json.h"

#include "impl/support/file.h"

json_t *json_text(Str text) {
  json_t *json = json_stringn(text.length ? text.data : "", text.length);
  if (json)
    return json;
  Arena arena = {0};
  Buffer escaped = {.arena = &arena};
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.data[i];
    buffer_format(&escaped, byte < 0x80 ? "%c" : "\\x%02x", byte);
  }
  json = json_stringn(escaped.items, escaped.count);
  arena_free(&arena);
  return json;
}

json_t *json_names(const Names *names) {
  json_t *array = json_array();
  VEC_FOR (name, names)
    json_array_append_new(array, json_text(str_of(*name)));
  return array;
}

const char *json_member(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

Names json_to_names(Arena *arena, const json_t *array) {
  Names names = {0};
  for (size_t i = 0; i < json_array_size(array); i++)
    if (json_is_string(json_array_get(array, i)))
      VEC_PUSH(arena, &names, json_string_value(json_array_get(array, i)));
  return names;
}

json_t *json_statuses(const Judgement *judgement) {
  json_t *statuses = json_object();
  VEC_FOR (tool, &judgement->tools)
    json_object_set_new(statuses, tool->name, json_string(tool_status_name(tool->status)));
  return statuses;
}

json_t *json_panes(const Panes *panes) {
  json_t *object = json_object();
  VEC_FOR (pane, panes)
    json_object_set_new(object, pane->title, json_text(pane->text));
  return object;
}

static json_t *optional_text(const char *text) {
  return text ? json_text(str_of(text)) : NULL;
}

json_t *json_finding(Arena *arena, const Finding *finding) {
  return json_pack("{ss so sI ss so* so* so so so* so so}", "verdict",
                   verdict_name(finding->verdict), "blame", json_names(&finding->blame), "line",
                   (json_int_t)finding->line, "signature", finding_signature(arena, finding),
                   "file", optional_text(finding->file), "cause", optional_text(finding->cause),
                   "constructs", json_names(&finding->constructs), "source",
                   json_text(finding->source), "summary", optional_text(finding->summary), "output",
                   json_panes(&finding->panes), "evidence", json_names(&finding->evidence));
}

bool json_to_finding(Arena *arena, json_t *json, Finding *finding) {
  *finding = (Finding){.blame = json_to_names(arena, json_object_get(json, "blame")),
                       .cause = json_member(json, "cause"),
                       .constructs = json_to_names(arena, json_object_get(json, "constructs")),
                       .line = (uint32_t)json_integer_value(json_object_get(json, "line")),
                       .source = str_of(json_member(json, "source")),
                       .summary = json_string_value(json_object_get(json, "summary")),
                       .evidence = json_to_names(arena, json_object_get(json, "evidence"))};
  json_t *panes = json_object_get(json, "output"), *text;
  const char *title;
  json_object_foreach(panes, title, text) {
    VEC_PUSH(arena, &finding->panes,
             (Pane){title, {json_string_value(text), json_string_length(text)}});
  }
  return verdict_parse(json_member(json, "verdict"), &finding->verdict);
}

static int add_to_buffer(const char *data, size_t size, void *buffer) {
  buffer_add_bytes(buffer, data, size);
  return 0;
}

static void add_json(Buffer *out, json_t *json, size_t flags) {
  json_dump_callback(json, add_to_buffer, out, flags | JSON_REAL_PRECISION(9));
  buffer_add_char(out, '\n');
  json_decref(json);
}

void json_add_line(Buffer *out, json_t *json) {
  add_json(out, json, JSON_COMPACT);
}

void json_print_line(json_t *json) {
  Arena arena = {0};
  Buffer line = {.arena = &arena};
  json_add_line(&line, json);
  fwrite(line.items, 1, line.count, stdout);
  fflush(stdout);
  arena_free(&arena);
}

int json_write_file(const char *path, json_t *json) {
  Arena arena = {0};
  Buffer text = {.arena = &arena};
  add_json(&text, json, JSON_INDENT(2));
  int error = file_write(path, buffer_str(&text));
  arena_free(&arena);
  return error;
}

json_t *json_read_file(Arena *arena, const char *path, const char **problem) {
  Str text;
  int failure = file_read(arena, path, &text);
  if (failure) {
    *problem = str_format(arena, "%s: %s", path, strerror(failure));
    return NULL;
  }
  str_consume(&text, STR("\xef\xbb\xbf"));
  json_error_t error;
  json_t *json = json_loadb(text.data, text.length, JSON_ALLOW_NUL, &error);
  if (json && json_integer_value(json_object_get(json, "format")) == FILE_FORMAT)
    return json;
  *problem =
      json ? str_format(arena, "%s: this release reads only format %d, given as \"format\": %d",
                        path, FILE_FORMAT, FILE_FORMAT)
           : str_format(arena, "%s:%d:%d: %s", path, error.line, error.column, error.text);
  json_decref(json);
  return NULL;
}
