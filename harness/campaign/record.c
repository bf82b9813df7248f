#include "harness/campaign/record.h"

#include <errno.h>

#include "impl/support/file.h"
#include "oracles/folder.h"

StoredFinding stored_finding_make(Arena *arena, const Language *language, const Case *input,
                                  const Judgement *judgement, const Finding *finding) {
  json_t *json = json_pack("{si ss}", "format", FILE_FORMAT, "language", language->name);
  json_object_update_new(json,
                         finding ? json_finding(arena, finding)
                                 : json_pack("{ss s[]}", "verdict",
                                             verdict_name(judgement_verdict(judgement)), "blame"));
  json_t *versions = json_object(), *commands = json_object();
  VEC_FOR (tool, &judgement->tools) {
    if (tool->version)
      json_object_set_new(versions, tool->name, json_text(str_of(tool->version)));
    if (tool->command)
      json_object_set_new(commands, tool->name, json_text(str_of(tool->command)));
  }
  json_object_update_new(json, json_pack("{so so so}", "tools", json_statuses(judgement),
                                         "versions", versions, "commands", commands));
  StoredFinding stored = {json, input->name, input->text};
  stored_finding_add_constructs(&stored, &(Names){0});
  return stored;
}

bool stored_input_read(Arena *arena, const char *folder, StoredFinding *stored) {
  *stored = (StoredFinding){0};
  for (const Language *const *language = LANGUAGES; *language && !stored->input_name; language++) {
    const char *name = str_format(arena, "input%s", (*language)->endings[0]);
    if (file_read(arena, path_join(arena, folder, name), &stored->input) == 0)
      stored->input_name = name;
  }
  return stored->input_name;
}

const char *stored_finding_read(Arena *arena, const char *folder, StoredFinding *stored) {
  if (!stored_input_read(arena, folder, stored))
    return str_format(arena, "%s: there is no input file beside " RECORD_FILE, folder);
  const char *problem = NULL, *path = path_join(arena, folder, RECORD_FILE);
  stored->json = json_read_file(arena, path, &problem);
  Verdict verdict;
  if (stored->json && !verdict_parse(json_member(stored->json, "verdict"), &verdict)) {
    json_decref(stored->json);
    stored->json = NULL;
    problem = str_format(arena, "%s: it has no known verdict", path);
  }
  return problem;
}

const char *stored_finding_write(Arena *arena, const char *folder, const StoredFinding *stored) {
  const char *name = basename(folder);
  const char *draft = str_format(arena, "%.*s.%s.part", (int)(name - folder), folder, name);
  int error = folder_make(arena, draft);
  if (!error)
    error = file_write(path_join(arena, draft, stored->input_name), stored->input);
  if (!error)
    error = json_write_file(path_join(arena, draft, RECORD_FILE), json_incref(stored->json));
  if (!error && rename(draft, folder) == 0)
    return NULL;
  // Two steps where it exists already. Either input shows the finding, and other files stay.
  const char *files[] = {stored->input_name, RECORD_FILE};
  for (size_t i = 0; i < COUNT_OF(files) && !error; i++)
    if (rename(path_join(arena, draft, files[i]), path_join(arena, folder, files[i])) != 0)
      error = errno;
  folder_remove(draft);
  return error ? str_format(arena, "cannot write %s: %s", folder, strerror(error)) : NULL;
}

Str stored_finding_pack(Arena *arena, const StoredFinding *stored) {
  Buffer message = {.arena = arena};
  buffer_add_bytes(&message, stored->input_name, strlen(stored->input_name) + 1);
  json_add_line(&message, json_incref(stored->json));
  buffer_add(&message, stored->input);
  return buffer_str(&message);
}

StoredFinding stored_finding_unpack(Str message) {
  Str name = str_cut(&message, '\0'), json = str_cut(&message, '\n');
  return (StoredFinding){json_loadb(json.data, json.length, JSON_ALLOW_NUL, NULL), name.data,
                         message};
}

bool stored_finding_add_constructs(StoredFinding *stored, const Names *constructs) {
  Arena arena = {0};
  Names all = json_to_names(&arena, json_object_get(stored->json, "constructs"));
  bool added = false;
  VEC_FOR (construct, constructs)
    added |= names_add(&arena, &all, *construct);
  names_sort(&all);
  json_object_set_new(stored->json, "constructs", json_names(&all));
  arena_free(&arena);
  return added;
}

static bool is_smaller(Arena *arena, const StoredFinding *a, const StoredFinding *b) {
  if (a->input.length != b->input.length)
    return a->input.length < b->input.length;
  int order = str_compare(a->input, b->input);
  if (!order && !json_equal(a->json, b->json))
    order = str_compare(stored_finding_pack(arena, a), stored_finding_pack(arena, b));
  return order < 0;
}

bool stored_finding_merge(Arena *arena, StoredFinding *stored, StoredFinding other) {
  Names theirs = json_to_names(arena, json_object_get(other.json, "constructs"));
  bool changed = stored_finding_add_constructs(stored, &theirs);
  json_object_set(other.json, "constructs", json_object_get(stored->json, "constructs"));
  bool replace = is_smaller(arena, &other, stored);
  json_decref(replace ? stored->json : other.json);
  if (replace)
    *stored = other;
  return changed || replace;
}
