// Building records: fields, superclasses and template arguments.
#include "impl/tablegen/build.h"

#include "impl/tablegen/layout.h"

enum { POOL_STEP = 4, INLINE_BINDINGS = 8 };

static const TdValue *parameter_variable(TdContext *cx, const TdTemplate *template, Str name,
                                         const TdType *type, uint32_t mention) {
  cx->text.count = 0;
  buffer_add(&cx->text, td_text(template->name));
  buffer_add_text(&cx->text, template->is_multiclass ? "::" : ":");
  buffer_add(&cx->text, name);
  return td_variable(cx, td_string(cx, buffer_str(&cx->text)), type, TD_ROLE_PARAMETER, mention);
}

TdTemplate *td_new_template(TdContext *cx, const TdValue *name, bool is_multiclass) {
  TdTemplate *template = ARENA_NEW(cx->arena, TdTemplate);
  uint32_t number = cx->template_count++;
  uint32_t bit = is_multiclass ? TD_FIRST_MULTICLASS_BIT + number % TD_MULTICLASS_BITS
                               : TD_FIRST_CLASS_BIT + number % TD_CLASS_BITS;
  template->name = name;
  template->is_multiclass = is_multiclass;
  template->name_variable =
      parameter_variable(cx, template, STR("NAME"), cx->string_type, 1U << bit);
  return template;
}

TdParameter *td_add_parameter(TdContext *cx, TdTemplate *template, const TdValue *name,
                              const TdType *type, Location location) {
  const TdValue *variable =
      parameter_variable(cx, template, td_text(name), type, template->name_variable->mentions);
  VEC_PUSH(cx->arena, &template->parameters,
           (TdParameter){.name = name, .variable = variable, .location = location});
  return &VEC_LAST(&template->parameters);
}

TdParameter *td_find_parameter(const TdTemplate *template, const TdValue *name) {
  VEC_FOR (parameter, &template->parameters)
    if (parameter->name == name)
      return parameter;
  return NULL;
}

size_t td_bind_arguments(const TdTemplate *template, TdArguments arguments, const TdValue *name,
                         TdBinding *bindings) {
  const TdParameter *parameters = template->parameters.items;
  size_t count = template->parameters.count, positional = arguments.count - arguments.names->count;
  for (size_t i = 0; i < count; i++)
    bindings[i] =
        (TdBinding){.name = parameters[i].variable->items[0],
                    .value = i < positional ? arguments.values[i] : parameters[i].fallback};
  for (size_t i = positional; i < arguments.count; i++) {
    const TdParameter *named = td_find_parameter(template, arguments.names->items[i - positional]);
    bindings[named - parameters].value = arguments.values[i];
  }
  if (name)
    bindings[count++] = (TdBinding){.name = template->name_variable->items[0], .value = name};
  return count;
}

// Records outgrow their arrays of values as they inherit, and the next record wants just that size.
static void reserve_values(TdContext *cx, TdRecord *record, size_t kept, size_t needed) {
  if (needed <= record->value_capacity)
    return;
  size_t size = (needed + POOL_STEP - 1) / POOL_STEP, old_size = record->value_capacity / POOL_STEP;
  if (size >= TD_POOLED_SIZES && kept)
    size += size / 2;
  const TdValue **values = size < TD_POOLED_SIZES ? cx->free_values[size] : NULL;
  if (values)
    cx->free_values[size] = (void *)values[0];
  else
    values = arena_alloc(cx->arena, size * POOL_STEP * sizeof *values);
  if (kept)
    memcpy(values, record->values, kept * sizeof *values);
  if (old_size && old_size < TD_POOLED_SIZES) {
    record->values[0] = cx->free_values[old_size];
    cx->free_values[old_size] = record->values;
  }
  record->values = values;
  record->value_capacity = (uint32_t)(size * POOL_STEP);
}

const TdValue *td_anonymous_name(TdContext *cx) {
  cx->text.count = 0;
  buffer_add(&cx->text, STR("anonymous_"));
  buffer_add_uint(&cx->text, cx->anonymous_count++);
  return td_variable(cx, td_string(cx, buffer_str(&cx->text)), cx->string_type, TD_ROLE_ANONYMOUS,
                     TD_MENTION_PENDING | TD_MENTION_FIELD);
}

static TdRecord *allocate_record(TdContext *cx, TdRecord contents) {
  if (cx->record_count >= TD_RECORD_LIMIT)
    td_fail_limit(cx, 0, "the input passes the limit of %d records", TD_RECORD_LIMIT);
  contents.id = cx->record_count++;
  return arena_copy(cx->arena, &contents, sizeof contents);
}

TdRecord *td_new_record(TdContext *cx, const TdValue *name, Location location) {
  TdOrigin *origin = ARENA_NEW(cx->arena, TdOrigin);
  origin->location = location;
  return allocate_record(cx, (TdRecord){.name = name->kind == TD_STRING ? td_text(name) : STR(""),
                                        .layout = cx->empty_layout,
                                        .origin = origin,
                                        .location = location,
                                        .name_value = name});
}

static void copy_values(TdContext *cx, TdRecord *record, const TdRecord *original) {
  size_t count = original->layout->field_count;
  reserve_values(cx, record, 0, count);
  if (count)
    memcpy(record->values, original->values, count * sizeof *record->values);
}

TdRecord *td_copy_record(TdContext *cx, const TdRecord *original) {
  TdRecord *record = allocate_record(cx, *original);
  record->value_capacity = record->check_count = 0;
  copy_values(cx, record, original);
  td_add_checks(cx, record, original->checks, original->check_count);
  for (uint32_t i = 0; i < record->check_count; i++)
    if (!record->checks[i].condition)
      td_depart(cx, TD_DEPARTURE_COPIED_DUMP);
  return record;
}

void td_set_field(TdContext *cx, TdRecord *record, int index, const TdValue *value,
                  Location location) {
  const TdField *field = &record->layout->fields[index];
  const TdValue *stored = td_coerce_for_field(cx, value, field->type);
  if (!stored)
    td_fail(cx, location, "field '%s' of type %s cannot hold %s", td_text(field->name).data,
            td_show_type(cx, field->type), td_show_typed(cx, value));
  record->values[index] = stored;
}

int td_declare_field(TdContext *cx, TdRecord *record, TdField field) {
  int index = td_layout_find(record->layout, field.name);
  if (index < 0) {
    size_t count = record->layout->field_count;
    reserve_values(cx, record, count, count + 1);
    record->layout = td_layout_add_field(record->layout, field);
    index = (int)count;
  }
  td_set_field(cx, record, index, td_coerce_for_field(cx, cx->unset, field.type), field.location);
  return index;
}

void td_add_checks(TdContext *cx, TdRecord *record, const TdCheck *checks, size_t count) {
  if (!count)
    return;
  size_t kept = record->check_count;
  if (kept + count > TD_MEMBER_LIMIT)
    td_fail_limit(cx, 0, "a record passes the limit of %d assertions", TD_MEMBER_LIMIT);
  record->checks =
      arena_grow(cx->arena, record->checks, kept * sizeof *checks, (kept + count) * sizeof *checks);
  memcpy(record->checks + kept, checks, count * sizeof *checks);
  record->check_count += (uint32_t)count;
}

TdCheck td_resolve_check(TdResolver *resolver, TdCheck check) {
  if (check.condition)
    check.condition = td_resolve(resolver, check.condition);
  check.message = td_resolve(resolver, check.message);
  return check;
}

void td_resolve_record(TdResolver *resolver) {
  TdContext *cx = resolver->site.cx;
  TdRecord *record = resolver->site.record;
  TdFrame *frame = cx->frame;
  const TdField *fields = record->layout->fields;
  const TdValue **values = record->values;
  uint32_t count = record->layout->field_count, mask = resolver->mask;
  td_spend(cx, 1 + count / 8 + record->check_count);
  record->name_value = td_resolve(resolver, record->name_value);
  if (record->name_value->kind == TD_STRING)
    record->name = td_text(record->name_value);
  for (uint32_t i = 0; i < count; i++) {
    if (!(values[i]->mentions & mask))
      continue;
    frame->field = &fields[i];
    const TdValue *value = td_resolve_open(resolver, values[i]);
    if (value->type == fields[i].type && value->kind <= TD_DAG)
      values[i] = value;
    else if (value != values[i])
      td_set_field(cx, record, (int)i, value, 0);
  }
  frame->field = NULL;
  // Assertions come before dumps.
  for (int dumps = 0; dumps < 2; dumps++)
    for (uint32_t i = 0; i < record->check_count; i++)
      if ((record->checks[i].condition == NULL) == dumps)
        record->checks[i] = td_resolve_check(resolver, record->checks[i]);
}

static void inherit_fields(TdContext *cx, TdRecord *record, const TdRecord *parent) {
  const TdDerivation *derivation = td_layout_derive(record->layout, parent);
  const TdLayout *layout = derivation->result;
  if (derivation->slots)
    reserve_values(cx, record, record->layout->field_count, layout->field_count);
  else
    copy_values(cx, record, parent);
  record->layout = layout;
  for (uint32_t i = 0; derivation->slots && i < parent->layout->field_count; i++) {
    uint32_t slot = derivation->slots[i];
    if (layout->fields[slot].type == parent->layout->fields[i].type)
      record->values[slot] = parent->values[i];
    else
      td_set_field(cx, record, (int)slot, parent->values[i], 0);
  }
}

void td_inherit(TdContext *cx, TdRecord *record, const TdRecord *parent, TdArguments arguments,
                Location location) {
  const TdTemplate *template = parent->signature;
  TdFrame frame;
  td_enter(cx, &frame, record, location);
  if (record == parent || (record->is_class && td_derives_from(parent, record)))
    td_fail(cx, 0, "a class cannot derive from itself");
  if (td_derives_from(record, parent))
    td_fail(cx, 0, "'%s' is already a superclass", parent->name.data);
  inherit_fields(cx, record, parent);
  td_add_checks(cx, record, parent->checks, parent->check_count);

  TdBinding few[INLINE_BINDINGS], *bindings = few;
  if (template->parameters.count >= INLINE_BINDINGS)
    bindings = arena_alloc(cx->arena, (template->parameters.count + 1) * sizeof *bindings);
  // A Class<...> value, which has no reference of its own, gives NAME no value.
  const TdValue *name = !location          ? NULL
                        : record->is_class ? record->signature->name_variable
                                           : record->name_value;
  size_t count = td_bind_arguments(template, arguments, name, bindings);
  TdResolver resolver =
      td_substitution(cx, record, bindings, count, template->name_variable->mentions);
  td_resolve_record(&resolver);
  td_leave(cx);
}
