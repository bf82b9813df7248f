// Reads the JSON grammars of spirv-headers.
#include "harness/spirv/grammar.h"

#include <jansson.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "impl/support/file.h"
#include "oracles/folder.h"
#include "oracles/tools.h"

#define INSTALLED_GRAMMAR "/usr/include/spirv/unified1/spirv.core.grammar.json"

static const struct {
  const char *set, *file;
} EXTENDED_SETS[] = {
    {"GLSL.std.450", "glsl.std.450"},
    {"OpenCL.std", "opencl.std.100"},
};

static const char *text_of(Arena *arena, const json_t *value) {
  return json_is_string(value) ? str_copy(arena, str_of(json_string_value(value))) : NULL;
}

static void add_names(Arena *arena, Names *names, const json_t *array) {
  for (size_t i = 0; i < json_array_size(array); i++)
    if (json_is_string(json_array_get(array, i)))
      names_add(arena, names, text_of(arena, json_array_get(array, i)));
}

static void add_operands(Arena *arena, GrammarItem *item, const json_t *array) {
  for (size_t i = 0; i < json_array_size(array); i++) {
    const json_t *operand = json_array_get(array, i);
    const char *kind = text_of(arena, json_object_get(operand, "kind"));
    const char *mark = json_string_value(json_object_get(operand, "quantifier"));
    SpirvQuantity quantity = !mark || !*mark ? SPIRV_ONE
                             : *mark == '?'  ? SPIRV_OPTIONAL
                                             : SPIRV_MANY;
    VEC_PUSH(arena, &item->operands, (GrammarOperand){kind ? kind : "?", quantity});
  }
}

static void add_item(Arena *arena, Grammar *grammar, GrammarGroup *group, const json_t *entry,
                     bool is_instruction) {
  const char *name =
      text_of(arena, json_object_get(entry, is_instruction ? "opname" : "enumerant"));
  const json_t *number = json_object_get(entry, is_instruction ? "opcode" : "value");
  if (!name)
    return;
  uint32_t value = json_is_string(number) ? strtoul(json_string_value(number), NULL, 0)
                                          : (uint32_t)json_integer_value(number);
  IntMapEntry *slot = int_map_entry(arena, &group->by_value, value);
  GrammarItem *item = slot->value;
  if (!item) {
    item = slot->value = ARENA_NEW(arena, GrammarItem);
    item->value = value;
    item->version = text_of(arena, json_object_get(entry, "version"));
    item->last_version = text_of(arena, json_object_get(entry, "lastVersion"));
    add_operands(arena, item, json_object_get(entry, is_instruction ? "operands" : "parameters"));
  }
  names_add(arena, &item->names, name);
  add_names(arena, &item->names, json_object_get(entry, "aliases"));
  add_names(arena, &item->capabilities, json_object_get(entry, "capabilities"));
  add_names(arena, &item->extensions, json_object_get(entry, "extensions"));
  VEC_FOR (alias, &item->names)
    map_put(arena, &group->by_name, str_of(*alias), item);
  VEC_FOR (extension, &item->extensions)
    map_entry(arena, &grammar->extensions, str_of(*extension));
}

static GrammarGroup *add_group(Arena *arena, Grammar *grammar, Map *groups, const char *name,
                               const json_t *entries) {
  GrammarGroup *group = ARENA_NEW(arena, GrammarGroup);
  map_put(arena, groups, str_of(name), group);
  for (size_t i = 0; i < json_array_size(entries); i++)
    add_item(arena, grammar, group, json_array_get(entries, i), groups == &grammar->sets);
  return group;
}

// Returns NULL, or the problem.
static const char *read_file(Arena *arena, Grammar *grammar, const char *set, const char *path) {
  Str text;
  int error = file_read(arena, path, &text);
  if (error)
    return str_format(arena, "cannot read %s: %s", path, strerror(error));
  str_consume(&text, STR("\xef\xbb\xbf"));
  json_error_t mistake;
  json_t *root = json_loadb(text.data, text.length, 0, &mistake);
  if (!root)
    return str_format(arena, "%s:%d:%d: %s", path, mistake.line, mistake.column, mistake.text);
  const json_t *kinds = *set ? NULL : json_object_get(root, "operand_kinds");
  bool is_grammar =
      json_is_array(json_object_get(root, "instructions")) && (*set || json_is_array(kinds));
  add_group(arena, grammar, &grammar->sets, set, json_object_get(root, "instructions"));
  for (size_t i = 0; i < json_array_size(kinds); i++) {
    const json_t *kind = json_array_get(kinds, i), *cases = json_object_get(kind, "enumerants");
    const char *name = text_of(arena, json_object_get(kind, "kind"));
    const char *category = json_string_value(json_object_get(kind, "category"));
    if (name && category && cases)
      add_group(arena, grammar, &grammar->enums, name, cases)->is_bits =
          strcmp(category, "BitEnum") == 0;
  }
  json_decref(root);
  return is_grammar ? NULL : str_format(arena, "%s is not a SPIR-V grammar", path);
}

const Grammar *grammar_load(Arena *arena, const char *path, const char **problem) {
  if (!path && access(INSTALLED_GRAMMAR, F_OK) != 0) {
    *problem = missing_program(arena, INSTALLED_GRAMMAR, "spirv-headers");
    return NULL;
  }
  path = path ? path : INSTALLED_GRAMMAR;
  Grammar *grammar = ARENA_NEW(arena, Grammar);
  *problem = read_file(arena, grammar, "", path);
  for (size_t i = 0; !*problem && i < COUNT_OF(EXTENDED_SETS); i++) {
    const char *beside =
        path_join(arena, dirname(str_copy(arena, str_of(path))),
                  str_format(arena, "extinst.%s.grammar.json", EXTENDED_SETS[i].file));
    if (access(beside, F_OK) == 0)
      *problem = read_file(arena, grammar, EXTENDED_SETS[i].set, beside);
  }
  return *problem ? NULL : grammar;
}

const GrammarItem *grammar_named(const GrammarGroup *group, Str name) {
  return group ? map_get(&group->by_name, name) : NULL;
}

const GrammarItem *grammar_valued(const GrammarGroup *group, uint32_t value) {
  return group ? int_map_get(&group->by_value, value) : NULL;
}
