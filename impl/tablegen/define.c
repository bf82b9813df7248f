// Completing a def: its fields see each other, its checks run, and it joins the records.
#include "impl/tablegen/build.h"
#include "impl/tablegen/layout.h"

void td_run_check(TdContext *cx, const TdCheck *check) {
  const TdValue *message = check->message;
  int64_t holds;
  if (!check->condition && message->kind == TD_STRING)
    VEC_PUSH(cx->arena, &cx->records.dumps,
             diagnose(cx->diagnostics, SEVERITY_NOTE, check->location, "%s", td_text(message).data)
                 ->message);
  else if (!check->condition)
    td_error(cx, check->location, "dump needs a string, not %s", td_show_typed(cx, message));
  else if (!td_number(check->condition, &holds))
    td_error(cx, check->location, "assert needs a known bit, bits or int, not %s",
             td_show_typed(cx, check->condition));
  else if (!holds)
    td_error(cx, check->location, "assertion failed: %s",
             message->kind == TD_STRING ? td_text(message).data : td_show(cx, message));
}

static void run_checks(TdContext *cx, const TdRecord *record) {
  for (int dumps = 0; dumps < 2; dumps++)
    for (uint32_t i = 0; i < record->check_count; i++)
      if ((record->checks[i].condition == NULL) == dumps)
        td_run_check(cx, &record->checks[i]);
}

static void resolve_fields(TdContext *cx, TdRecord *record, const TdValue *new_name) {
  size_t mark = cx->stack.count, count = record->layout->field_count;
  VEC_RESERVE(cx->arena, &cx->stack, count);
  memset(cx->stack.items + mark, 0, count * sizeof *cx->stack.items);
  cx->stack.count += count;
  TdResolver resolver = {.site = {cx, record, true},
                         .mask = TD_MENTION_FIELD | TD_MENTION_PENDING | TD_MENTION_SHORTCUT,
                         .stamp = td_new_stamp(cx),
                         .mode = TD_RESOLVE_FIELDS,
                         .field_mark = mark,
                         .old_name = new_name ? record->name_value : NULL,
                         .new_name = new_name};
  td_resolve_record(&resolver);
  cx->stack.count = mark;
}

// Bits may still refer to the record's fields, which is how an encoding names its operands.
static const TdValue *unresolved_part(const TdRecord *record, const TdValue *value) {
  if (value->kind != TD_BITS)
    return value;
  td_spend(record->layout->context, value->count / TD_ITEMS_IN_STEP);
  for (uint32_t i = 0; i < value->count; i++) {
    const TdValue *bit = value->items[i];
    if (bit->concrete || bit->kind == TD_VARIABLE)
      continue;
    const TdValue *source = bit->items[0];
    if (bit->kind != TD_BIT_OF || source->kind != TD_VARIABLE || source->op != TD_ROLE_FIELD ||
        td_layout_find(record->layout, source->items[0]) < 0)
      return bit;
  }
  return NULL;
}

// Why the innermost expression that is stuck cannot go on.
static const char *obstacle(TdContext *cx, const TdValue *value) {
  td_check_stack(cx);
  for (uint32_t i = 0; i < value->count; i++) {
    const TdValue *item = value->items[i];
    bool is_body = value->op >= TD_OP_FOREACH && value->op <= TD_OP_FOLDL && i + 1 == value->count;
    if (!item->concrete && !is_body && !(value->op == TD_OP_IF && i))
      return obstacle(cx, item);
  }
  const TdValue *first = value->items[0];
  if (value->kind == TD_VARIABLE)
    return str_format(cx->arena, "'%s' is unset or depends on itself", td_text(first).data);
  if (value->kind == TD_FIELD_OF && first->kind == TD_DEF) {
    const TdValue *field = td_get(first->record, td_text(value->items[1]).data);
    return field->concrete ? "a field has no value yet" : obstacle(cx, field);
  }
  if (value->kind == TD_FIELD_OF)
    return str_format(cx->arena, "%s has no fields", td_show_typed(cx, first));
  if ((value->op == TD_OP_ELEMENT || value->op == TD_OP_SLICE) && first->kind == TD_LIST)
    return str_format(cx->arena, "index %s is out of range for a list of length %u",
                      td_show(cx, value->items[1]), first->count);
  if (value->op == TD_OP_CAST)
    return str_format(cx->arena, "%s does not convert to %s", td_show_typed(cx, first),
                      td_show_type(cx, value->type));
  return str_format(cx->arena, "the operands do not suit the operator in %s", td_show(cx, value));
}

static void check_resolved(TdContext *cx, const TdRecord *record) {
  const TdField *fields = record->layout->fields;
  for (uint32_t i = 0; i < record->layout->field_count; i++) {
    const TdValue *value = record->values[i];
    if (value->concrete || fields[i].may_be_open || !(value = unresolved_part(record, value)))
      continue;
    cx->frame->field = &fields[i];
    td_error(cx, 0, "a value cannot be fully resolved: %s", obstacle(cx, value));
  }
  cx->frame->field = NULL;
}

static void add_def(TdContext *cx, TdRecord *record) {
  if (record->name_value->kind != TD_STRING)
    td_fail(cx, 0, "the name of the record cannot be fully resolved");
  TdSymbol *symbol = td_symbol(cx, record->name_value);
  if (symbol->def) {
    td_error(cx, record->location, "def '%s' is already defined", record->name.data);
    td_diagnose(cx->diagnostics, SEVERITY_NOTE, symbol->def, "the earlier definition is here");
    arena_abandon(cx->arena);
  }
  symbol->def = record;
  td_def_value(cx, record);
  VEC_PUSH(cx->arena, &cx->records.defs, record);
}

static void add_to_defsets(TdContext *cx, const TdRecord *record) {
  VEC_FOR (item, &cx->defsets) {
    TdDefset *defset = *item;
    if (!td_type_is_a(record->as_value->type, defset->element))
      td_fail(cx, defset->location, "this defset of %s cannot hold %s",
              td_show_type(cx, defset->element), td_show_typed(cx, record->as_value));
    VEC_PUSH(cx->arena, &defset->defs, record->as_value);
  }
}

static bool is_taken(const TdValue *name) {
  return name->symbol && name->symbol->def;
}

static const TdValue *unused_anonymous_name(TdContext *cx) {
  const TdValue *name;
  do
    name = td_anonymous_name(cx);
  while (is_taken(name->items[0]));
  return name;
}

void td_define(TdContext *cx, TdRecord *record) {
  TdFrame frame;
  td_enter(cx, &frame, record, 0);
  bool named_late = record->name_value->kind != TD_STRING;
  // Each copy of an anonymous def, after the first, needs a name of its own.
  bool taken = record->is_anonymous && is_taken(record->name_value->items[0]);
  resolve_fields(cx, record, taken ? unused_anonymous_name(cx)->items[0] : NULL);
  check_resolved(cx, record);
  run_checks(cx, record);
  if (named_late && record->name_value->kind == TD_STRING && is_taken(record->name_value)) {
    // Every round of a loop gives an anonymous defm the same name. LLVM silently keeps the first.
    td_diagnose(cx->diagnostics, SEVERITY_WARNING, record,
                "def '%s' is already defined, so this one is dropped", record->name.data);
  } else {
    add_def(cx, record);
    add_to_defsets(cx, record);
  }
  td_leave(cx);
}

static const TdValue *instantiate(TdContext *cx, const TdValue *instance) {
  if (++cx->instance_depth > TD_INSTANCE_LIMIT)
    td_fail_recursion(cx);
  TdRecord *record =
      td_new_record(cx, unused_anonymous_name(cx), td_instance_state(instance)->location);
  record->is_anonymous = true;
  TdArguments arguments = {instance->items[0], instance->items + 1, instance->count - 1};
  td_inherit(cx, record, instance->record, arguments, 0);
  TdFrame frame;
  td_enter(cx, &frame, record, 0);
  resolve_fields(cx, record, NULL);
  add_def(cx, record);
  run_checks(cx, record);
  td_leave(cx);
  cx->instance_depth--;
  return record->as_value;
}

static bool is_open(TdContext *cx, const TdValue *argument) {
  if (argument->mentions & TD_MENTION_SHORTCUT) {
    TdResolver resolver = td_substitution(cx, NULL, NULL, 0, 0);
    argument = td_resolve_open(&resolver, argument);
  }
  return argument->mentions && td_mentions(cx, argument, NULL);
}

const TdValue *td_pop_instance(TdContext *cx, const TdRecord *class, size_t mark, Location location,
                               bool may_instantiate) {
  bool open = false;
  for (size_t i = mark + 1; i < cx->stack.count && !open; i++)
    open = is_open(cx, cx->stack.items[i]);
  TdShape shape = {.kind = TD_INSTANCE,
                   .type = class->signature->type,
                   .record = class,
                   .mentions = open ? 0 : TD_MENTION_PENDING};
  const TdValue *instance = td_pop_node(cx, shape, mark);
  TdInstanceState *state = td_instance_state(instance);
  if (!state->location)
    state->location = location;
  if (open || !may_instantiate || (cx->lazy && cx->undecided_arms))
    return instance;
  if (!state->def)
    state->def = instantiate(cx, instance);
  return state->def;
}
