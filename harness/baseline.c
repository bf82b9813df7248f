#include "harness/baseline.h"

#include <limits.h>
#include <stdlib.h>

#include "harness/json.h"
#include "harness/options.h"

// The real folder that holds `path`, ending in a slash.
static Str real_folder(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  const char *folder = slash ? str_copy(arena, (Str){path, (size_t)(slash + 1 - path)}) : "./";
  char real[PATH_MAX];
  return str_of(realpath(folder, real) ? str_format(arena, "%s/", real[1] ? real : "") : folder);
}

static const char *input_name(const Baseline *baseline, Arena *arena, const char *input) {
  if (!input || strcmp(input, "-") == 0)
    return input ? input : "";
  Str from = real_folder(arena, baseline->path), to = real_folder(arena, input);
  size_t shared = 0;
  for (size_t i = 0; i < from.length && i < to.length && from.data[i] == to.data[i]; i++)
    shared = from.data[i] == '/' ? i + 1 : shared;
  Buffer name = {.arena = arena};
  for (size_t i = shared; i < from.length; i++)
    buffer_add_text(&name, from.data[i] == '/' ? "../" : "");
  buffer_add(&name, str_from(to, shared));
  buffer_add_text(&name, basename(input));
  // As the file will spell it.
  json_t *spelled = json_text(buffer_str(&name));
  const char *result = str_copy(arena, str_of(json_string_value(spelled)));
  json_decref(spelled);
  return result;
}

static Str key_of(Arena *arena, Str signature, const char *name) {
  return str_of(str_format(arena, "%.*s %s", STR_ARG(signature), name));
}

static size_t *count_at(Arena *arena, Map *counts, Str key) {
  MapEntry *entry = map_entry(arena, counts, key);
  if (!entry->value)
    entry->value = ARENA_NEW(arena, size_t);
  return entry->value;
}

static bool read_entry(Baseline *baseline, json_t *entry) {
  const char *signature, *name = "";
  json_int_t count = 1;
  if (json_unpack(entry, "{ss s?s s?I}", "signature", &signature, "input", &name, "count",
                  &count) != 0 ||
      count < 0)
    return false;
  Arena *arena = baseline->arena;
  *count_at(arena, &baseline->counts, key_of(arena, str_of(signature), name)) += (size_t)count;
  intern(arena, &baseline->signatures, str_of(signature));
  return true;
}

int baseline_read(Baseline *baseline) {
  if (!baseline->path)
    return 0;
  const char *problem;
  json_t *file = json_read_file(baseline->arena, baseline->path, &problem);
  if (!file)
    return complain(EXIT_USAGE, "%s", problem);
  const json_t *findings = json_object_get(file, "findings");
  int status = json_is_array(findings)
                   ? 0
                   : complain(EXIT_USAGE, "%s: it has no list of \"findings\"", baseline->path);
  for (size_t i = 0; !status && i < json_array_size(findings); i++)
    if (!read_entry(baseline, json_array_get(findings, i)))
      status = complain(EXIT_USAGE,
                        "%s: finding %zu needs a \"signature\"; that and \"input\" are strings, "
                        "and \"count\" is a whole number",
                        baseline->path, i + 1);
  json_decref(file);
  return status;
}

void baseline_add(Baseline *baseline, const char *input, Str signature) {
  const char *name = input_name(baseline, baseline->arena, input);
  ++*count_at(baseline->arena, &baseline->counts, key_of(baseline->arena, signature, name));
}

static int compare_keys(const void *a, const void *b) {
  return str_compare(((const MapEntry *)a)->key, ((const MapEntry *)b)->key);
}

int baseline_write(Baseline *baseline) {
  if (!baseline->path)
    return 0;
  size_t count = baseline->counts.entries.count;
  MapEntry *sorted =
      arena_copy(baseline->arena, baseline->counts.entries.items, count * sizeof *sorted);
  array_sort(sorted, count, sizeof *sorted, compare_keys);
  json_t *findings = json_array();
  for (size_t i = 0; i < count; i++) {
    Str name = sorted[i].key;
    json_t *finding = json_pack("{so}", "signature", json_text(str_cut(&name, ' ')));
    if (name.length)
      json_object_update_new(finding, json_pack("{so sI}", "input", json_text(name), "count",
                                                (json_int_t) * (size_t *)sorted[i].value));
    json_array_append_new(findings, finding);
  }
  int error = json_write_file(baseline->path,
                              json_pack("{si so}", "format", FILE_FORMAT, "findings", findings));
  return error ? complain(EXIT_USAGE, "%s: %s", baseline->path, strerror(error)) : 0;
}

bool baseline_lists(const Baseline *baseline, const char *signature) {
  return map_find(&baseline->signatures, str_of(signature));
}

size_t baseline_apply(const Baseline *baseline, Arena *arena, const char *input,
                      Judgement *judgement) {
  size_t count = judgement->findings.count, kept = 0;
  if (!baseline->path || !count)
    return 0;
  const char *name = input_name(baseline, arena, input);
  Map seen = {0};
  Str *signatures = ARENA_ARRAY(arena, Str, count);
  for (size_t i = 0; i < count; i++) {
    signatures[i] = str_of(finding_signature(arena, &judgement->findings.items[i]));
    ++*count_at(arena, &seen, signatures[i]);
  }
  // With one occurrence too many nobody can say which is new, so all are shown.
  for (size_t i = 0; i < count; i++) {
    const size_t *allowed = map_get(&baseline->counts, key_of(arena, signatures[i], name));
    bool anywhere = map_find(&baseline->counts, key_of(arena, signatures[i], ""));
    if (!anywhere && !(allowed && *count_at(arena, &seen, signatures[i]) <= *allowed))
      judgement->findings.items[kept++] = judgement->findings.items[i];
  }
  judgement->findings.count = kept;
  return count - kept;
}
