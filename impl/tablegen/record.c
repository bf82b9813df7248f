// Looking things up in finished records.
#include "impl/tablegen/record.h"

#include "impl/tablegen/intern.h"
#include "impl/tablegen/layout.h"

static const TdSymbol *find_symbol(const TdContext *cx, Str text) {
  const TdValue *name = td_known_string(cx, text);
  return name ? name->symbol : NULL;
}

const TdRecord *td_find_class(const TdRecords *records, Str name) {
  const TdSymbol *symbol = find_symbol(records->context, name);
  return symbol ? symbol->class : NULL;
}

const TdRecord *td_find_def(const TdRecords *records, Str name) {
  const TdSymbol *symbol = find_symbol(records->context, name);
  return symbol ? symbol->def : NULL;
}

bool td_derives_from(const TdRecord *record, const TdRecord *superclass) {
  const TdLayout *layout = record->layout;
  for (uint32_t i = 0; i < layout->superclass_count; i++)
    if (layout->superclasses[i] == superclass)
      return true;
  return false;
}

bool td_is_a(const TdRecord *record, const char *class_name) {
  return td_derives_from(record,
                         td_find_class(&record->layout->context->records, str_of(class_name)));
}

TdRecordVec td_derived_defs(const TdRecords *records, const char *class_name) {
  TdRecordVec derived = {0};
  const TdRecord *class = td_find_class(records, str_of(class_name));
  if (!class)
    return derived;
  for (size_t i = 0; i < records->defs.count; i++) {
    TdLayout *layout = (TdLayout *)records->context->def_layouts[i];
    if (layout->last_asked != class)
      layout->last_answer = td_derives_from(records->defs.items[i], class);
    layout->last_asked = class;
    if (layout->last_answer)
      VEC_PUSH(records->context->arena, &derived, records->defs.items[i]);
  }
  return derived;
}

static size_t count_digits(Str text, size_t start) {
  size_t end = start;
  while (end < text.length && text.data[end] >= '0' && text.data[end] <= '9')
    end++;
  return end - start;
}

int td_compare_names(Str a, Str b) {
  size_t number_end = 0;
  for (size_t i = 0; i < a.length && i < b.length; i++) {
    size_t a_digits = i < number_end ? 0 : count_digits(a, i);
    size_t b_digits = a_digits ? count_digits(b, i) : 0;
    if (b_digits && a_digits != b_digits)
      return a_digits < b_digits ? -1 : 1;
    if (b_digits)
      number_end = i + b_digits;
    if (a.data[i] != b.data[i])
      return (unsigned char)a.data[i] < (unsigned char)b.data[i] ? -1 : 1;
  }
  return (a.length > b.length) - (a.length < b.length);
}

static int field_index(const TdRecord *record, Str text) {
  const TdValue *name = td_known_string(record->layout->context, text);
  return name && name->symbol ? td_layout_find(record->layout, name) : -1;
}

const TdField *td_find_field(const TdRecord *record, Str name) {
  int index = field_index(record, name);
  return index < 0 ? NULL : &record->layout->fields[index];
}

const TdValue *td_get(const TdRecord *record, const char *field) {
  int index = field_index(record, str_of(field));
  return index < 0 ? NULL : record->values[index];
}

const TdValue *td_get_kind(const TdRecord *record, const char *field, TdValueKind kind) {
  const TdValue *value = td_get(record, field);
  return value && value->kind == kind ? value : NULL;
}

Str td_get_string(const TdRecord *record, const char *field) {
  const TdValue *value = td_get_kind(record, field, TD_STRING);
  return value ? td_text(value) : STR("");
}

int64_t td_get_int(const TdRecord *record, const char *field, int64_t fallback) {
  int64_t integer;
  return td_as_integer(td_get(record, field), &integer) ? integer : fallback;
}

bool td_get_bit(const TdRecord *record, const char *field) {
  return td_get_int(record, field, 0) != 0;
}

const TdRecord *td_get_def(const TdRecord *record, const char *field) {
  return td_as_def(td_get(record, field));
}
