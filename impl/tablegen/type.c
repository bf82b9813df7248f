// Making types, and the relations between them.
#include "impl/tablegen/type.h"

static TdType *new_type(TdContext *cx, TdTypeKind kind, size_t class_count) {
  TdType *type = arena_zalloc(cx->arena, sizeof *type + class_count * sizeof *type->classes);
  type->kind = kind;
  return type;
}

void td_init_types(TdContext *cx) {
  cx->bit_type = new_type(cx, TD_TYPE_BIT, 0);
  cx->int_type = new_type(cx, TD_TYPE_INT, 0);
  cx->string_type = new_type(cx, TD_TYPE_STRING, 0);
  cx->dag_type = new_type(cx, TD_TYPE_DAG, 0);
  cx->any_record_type = new_type(cx, TD_TYPE_RECORD, 0);
}

const TdType *td_bits_type(TdContext *cx, size_t width) {
  if (width > TD_WIDTH_LIMIT)
    td_fail_limit(cx, 0, "%zu bits pass the limit of %d", width, TD_WIDTH_LIMIT);
  IntMapEntry *entry = int_map_entry(cx->arena, &cx->bits_types, width);
  if (!entry->value) {
    TdType *type = entry->value = new_type(cx, TD_TYPE_BITS, 0);
    type->count = (uint32_t)width;
  }
  return entry->value;
}

const TdType *td_list_type(TdContext *cx, const TdType *element) {
  if (!element->list) {
    TdType *type = new_type(cx, TD_TYPE_LIST, 0);
    type->element = element;
    type->count = element->kind == TD_TYPE_LIST ? element->count + 1 : 1;
    if (type->count > TD_NESTING_LIMIT)
      td_fail_limit(cx, 0, "lists nest deeper than the limit of %d", TD_NESTING_LIMIT);
    ((TdType *)element)->list = type;
  }
  return element->list;
}

static int compare_classes(const void *a, const void *b) {
  return str_compare((*(const TdRecord *const *)a)->name, (*(const TdRecord *const *)b)->name);
}

const TdType *td_record_type(TdContext *cx, const TdRecord *const *classes, size_t count) {
  if (!count)
    return cx->any_record_type;
  size_t size = count * sizeof *classes;
  const TdType *known = map_get(&cx->record_types, (Str){(const char *)classes, size});
  if (known)
    return known;
  TdType *type = new_type(cx, TD_TYPE_RECORD, count);
  type->count = (uint32_t)count;
  memcpy(type->classes, classes, size);
  array_sort(type->classes, count, sizeof *classes, compare_classes);
  MapEntry *entry = map_entry(cx->arena, &cx->record_types, (Str){(char *)type->classes, size});
  if (!entry->value)
    entry->value = type;
  type = entry->value;
  map_put(cx->arena, &cx->record_types, (Str){arena_copy(cx->arena, classes, size), size}, type);
  return type;
}

static bool implies_class(const TdType *type, const TdRecord *class) {
  for (uint32_t i = 0; i < type->count; i++)
    if (type->classes[i] == class || td_derives_from(type->classes[i], class))
      return true;
  return false;
}

bool td_type_is_a(const TdType *type, const TdType *target) {
  while (type != target && type->kind == TD_TYPE_LIST && target->kind == TD_TYPE_LIST) {
    type = type->element;
    target = target->element;
  }
  if (type == target)
    return true;
  if (type->kind != TD_TYPE_RECORD || target->kind != TD_TYPE_RECORD)
    return false;
  for (uint32_t i = 0; i < target->count; i++)
    if (!implies_class(type, target->classes[i]))
      return false;
  return true;
}

static bool is_numeric(const TdType *type) {
  return type->kind == TD_TYPE_BIT || type->kind == TD_TYPE_BITS || type->kind == TD_TYPE_INT;
}

static uint32_t width_of(const TdType *type) {
  return type->kind == TD_TYPE_BIT ? 1 : type->count;
}

bool td_type_converts(const TdType *type, const TdType *target) {
  while (type->kind == TD_TYPE_LIST && target->kind == TD_TYPE_LIST) {
    type = type->element;
    target = target->element;
  }
  if (!is_numeric(type) || !is_numeric(target))
    return td_type_is_a(type, target);
  return type->kind == TD_TYPE_INT || target->kind == TD_TYPE_INT ||
         width_of(type) == width_of(target);
}

static bool contains(const TdRecordVec *classes, const TdRecord *class) {
  VEC_FOR (item, classes)
    if (*item == class)
      return true;
  return false;
}

// Adds the nearest of `class` and its ancestors that `other` also derives from.
static void add_shared_classes(TdContext *cx, const TdRecord *class, const TdType *other,
                               TdRecordVec *shared) {
  td_check_stack(cx);
  for (uint32_t i = 0; i < other->count; i++)
    td_spend(cx, 1 + other->classes[i]->layout->superclass_count / TD_BYTES_IN_STEP);
  if (!implies_class(other, class)) {
    for (uint32_t i = 0; i < class->layout->parent_count; i++)
      add_shared_classes(cx, class->layout->parents[i], other, shared);
  } else if (!contains(shared, class)) {
    VEC_PUSH(cx->arena, shared, class);
  }
}

const TdType *td_common_type(TdContext *cx, const TdType *first, const TdType *second) {
  if (first == second)
    return first;
  if (first->kind == TD_TYPE_RECORD && second->kind == TD_TYPE_RECORD) {
    if (td_type_is_a(second, first))
      return first;
    TdRecordVec shared = {0};
    for (uint32_t i = 0; i < first->count; i++)
      add_shared_classes(cx, first->classes[i], second, &shared);
    return td_record_type(cx, shared.items, shared.count);
  }
  if (td_type_converts(first, second))
    return second;
  if (td_type_converts(second, first))
    return first;
  if (first->kind != TD_TYPE_LIST || second->kind != TD_TYPE_LIST)
    return NULL;
  const TdType *element = td_common_type(cx, first->element, second->element);
  return element ? td_list_type(cx, element) : NULL;
}
