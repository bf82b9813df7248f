// Finds the Target def, and reads fields that must be set.
#include "impl/matcher/target.h"

#include <ctype.h>

Str lower_case(Arena *arena, Str text) {
  size_t i = 0;
  while (i < text.length && !isupper((unsigned char)text.data[i]))
    i++;
  if (i == text.length)
    return text;
  char *lower = str_copy(arena, text);
  for (; i < text.length; i++)
    lower[i] = (char)tolower((unsigned char)lower[i]);
  return (Str){lower, text.length};
}

void target_fail(const Target *target, const TdRecord *record, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = str_vformat(target->arena, format, arguments);
  va_end(arguments);
  if (record)
    td_diagnose(target->diagnostics, SEVERITY_ERROR, record, "%s", message);
  else
    diagnose(target->diagnostics, SEVERITY_ERROR,
             target->diagnostics->sources->sources.items[0]->start, "%s", message);
  arena_abandon(target->arena);
}

static int compare_defs(const void *left, const void *right) {
  const TdRecord *const *a = left, *const *b = right;
  return td_compare_names((*a)->name, (*b)->name);
}

TdRecordVec target_defs(const Target *target, const char *class_name) {
  TdRecordVec derived = td_derived_defs(target->records, class_name), defs = {0};
  VEC_FOR (def, &derived)
    VEC_PUSH(target->arena, &defs, *def);
  VEC_SORT(&defs, compare_defs);
  return defs;
}

static const TdValue *required(const Target *target, const TdRecord *record, const char *field,
                               TdValueKind kind, const char *what) {
  const TdValue *value = td_get_kind(record, field, kind);
  if (!value)
    target_fail(target, record, "'%s' needs %s in its field %s", record->name.data, what, field);
  td_charge(target->records, value->count / 8);
  return value;
}

Str target_string(const Target *target, const TdRecord *record, const char *field) {
  return td_text(required(target, record, field, TD_STRING, "a string"));
}

const TdValue *target_dag(const Target *target, const TdRecord *record, const char *field) {
  return required(target, record, field, TD_DAG, "a dag");
}

const TdValue *target_list(const Target *target, const TdRecord *record, const char *field) {
  return required(target, record, field, TD_LIST, "a list");
}

const TdValue *target_def_list(const Target *target, const TdRecord *record, const char *field,
                               const char *class_name) {
  const TdValue *list = target_list(target, record, field);
  td_charge(target->records, list->count);
  for (uint32_t i = 0; i < list->count; i++)
    if (!td_as_def(list->items[i]) || !td_is_a(list->items[i]->record, class_name))
      target_fail(target, record, "item %u of %s in '%s' is no def of the class %s", i, field,
                  record->name.data, class_name);
  return list;
}

const TdRecord *target_default_mode(const TdRecord *select) {
  const TdValue *modes = select ? td_get_kind(select, "Modes", TD_LIST) : NULL;
  const TdValue *objects = select ? td_get_kind(select, "Objects", TD_LIST) : NULL;
  for (uint32_t i = 0; modes && objects && i < modes->count && i < objects->count; i++) {
    const TdRecord *mode = td_as_def(modes->items[i]);
    if (mode && str_is(mode->name, "DefaultMode"))
      return td_as_def(objects->items[i]);
  }
  return NULL;
}

Target *target_read(const TdRecords *records, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->sources->arena;
  Target *target = ARENA_NEW(arena, Target);
  *target = (Target){.arena = arena, .diagnostics = diagnostics, .records = records};
  TdRecordVec targets = target_defs(target, "Target");
  if (!targets.count)
    target_fail(target, NULL, "no def derives from Target, so there is nothing to generate");
  if (targets.count > 1)
    target_fail(target, targets.items[1], "only one def may derive from Target, and '%s' does",
                targets.items[0]->name.data);
  target->record = targets.items[0];
  const TdValue *parsers = target_def_list(target, target->record, "AssemblyParsers", "AsmParser");
  if (!parsers->count)
    target_fail(target, target->record, "AssemblyParsers is empty");
  target->parser = parsers->items[0]->record;
  target->before_llvm_22 = !td_find_class(records, STR("RegisterClassLike"));
  registers_read(target);
  features_read(target);
  instructions_read(target);
  return target;
}
