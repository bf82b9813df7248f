// Layouts: the fields and ancestry that records share.
#include "impl/tablegen/layout.h"

#include "impl/tablegen/build.h"

// The storage of layouts that are prefixes of one another.
typedef struct TdFieldTable {
  uint32_t count, capacity;
  TdField items[];
} TdFieldTable;

const TdLayout *td_empty_layout(TdContext *cx) {
  TdLayout *layout = ARENA_NEW(cx->arena, TdLayout);
  layout->context = cx;
  return layout;
}

int td_layout_search(const TdLayout *layout, const TdValue *name) {
  // From the end: the fields of a common base class are found through their hints.
  for (uint32_t i = layout->field_count; i-- > 0;) {
    if (layout->fields[i].name == name) {
      name->symbol->field_hint = i;
      return (int)i;
    }
  }
  return -1;
}

static void append_field(TdLayout *layout, TdField field) {
  TdContext *cx = layout->context;
  TdFieldTable *table = layout->table;
  uint32_t count = layout->field_count;
  if (count >= TD_MEMBER_LIMIT)
    td_fail_limit(cx, 0, "a record passes the limit of %d fields", TD_MEMBER_LIMIT);
  if (!table || table->count != count || count == table->capacity) {
    uint32_t capacity = count + (table && table->count == count ? count : 8);
    table = arena_alloc(cx->arena, sizeof *table + capacity * sizeof *table->items);
    table->capacity = capacity;
    if (count)
      memcpy(table->items, layout->fields, count * sizeof *table->items);
    layout->table = table;
    layout->fields = table->items;
  }
  table->items[count] = field;
  table->count = layout->field_count = count + 1;
  field.name->symbol->is_field = true;
  field.name->symbol->field_hint = count;
}

const TdLayout *td_layout_add_field(const TdLayout *layout, TdField field) {
  TdLayout *result = arena_copy(layout->context->arena, layout, sizeof *layout);
  append_field(result, field);
  return result;
}

static const TdRecord **join(Arena *arena, const TdRecord *const *first, size_t first_count,
                             const TdRecord *const *second, size_t second_count,
                             const TdRecord *last) {
  const TdRecord **all = arena_alloc(arena, (first_count + second_count + 1) * sizeof *all);
  for (size_t i = 0; i < first_count; i++)
    all[i] = first[i];
  for (size_t i = 0; i < second_count; i++)
    all[first_count + i] = second[i];
  all[first_count + second_count] = last;
  return all;
}

static void add_ancestry(TdLayout *layout, const TdRecord *parent) {
  TdContext *cx = layout->context;
  const TdLayout *inherited = parent->layout;
  if (layout->superclass_count + inherited->superclass_count >= TD_MEMBER_LIMIT)
    td_fail_limit(cx, 0, "a record passes the limit of %d superclasses", TD_MEMBER_LIMIT);
  layout->superclasses = join(cx->arena, layout->superclasses, layout->superclass_count,
                              inherited->superclasses, inherited->superclass_count, parent);
  layout->superclass_count += inherited->superclass_count + 1;
  layout->parents = join(cx->arena, layout->parents, layout->parent_count, NULL, 0, parent);
  layout->parent_count++;
  layout->type = NULL;
}

static const uint32_t *add_fields(TdLayout *layout, const TdLayout *inherited) {
  if (!layout->field_count) {
    layout->table = inherited->table;
    layout->fields = inherited->fields;
    layout->field_count = inherited->field_count;
    return NULL;
  }
  uint32_t *slots = ARENA_ARRAY(layout->context->arena, uint32_t, inherited->field_count);
  for (uint32_t i = 0; i < inherited->field_count; i++) {
    int index = td_layout_find(layout, inherited->fields[i].name);
    slots[i] = index < 0 ? layout->field_count : (uint32_t)index;
    if (index < 0)
      append_field(layout, inherited->fields[i]);
  }
  return slots;
}

const TdDerivation *td_layout_derive(const TdLayout *layout, const TdRecord *parent) {
  Arena *arena = layout->context->arena;
  IntMapEntry *entry = int_map_entry(arena, &parent->signature->derivations, (uintptr_t)layout);
  TdDerivation *derivation = entry->value;
  // A class that is still being read can be instantiated, and then grows.
  if (derivation && derivation->parent_layout == parent->layout)
    return derivation;
  TdLayout *result = arena_copy(arena, layout, sizeof *layout);
  add_ancestry(result, parent);
  derivation = entry->value = ARENA_NEW(arena, TdDerivation);
  *derivation = (TdDerivation){result, parent->layout, add_fields(result, parent->layout)};
  return derivation;
}

const TdType *td_layout_type(const TdLayout *layout) {
  if (!layout->type)
    ((TdLayout *)layout)->type =
        td_record_type(layout->context, layout->parents, layout->parent_count);
  return layout->type;
}
