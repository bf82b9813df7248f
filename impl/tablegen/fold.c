// The operators on numbers, records and values of any type, and the way to the rest.
#include "impl/tablegen/fold.h"

#include <inttypes.h>

#include "impl/tablegen/layout.h"

static int64_t divide(TdContext *cx, int64_t a, int64_t b) {
  if (!b)
    td_fail(cx, 0, "division by zero");
  if (a == INT64_MIN && b == -1)
    td_fail(cx, 0, "the quotient of %" PRId64 " and -1 does not fit in an int", a);
  return a / b;
}

static int64_t shift(TdContext *cx, TdOperator op, int64_t a, int64_t amount) {
  if (amount < 0 || amount > 63)
    td_fail(cx, 0, "the shift amount %" PRId64 " is out of range 0...63", amount);
  if (op == TD_OP_SRA)
    return a >> amount;
  return (int64_t)(op == TD_OP_SHL ? (uint64_t)a << amount : (uint64_t)a >> amount);
}

static int64_t calculate(TdContext *cx, TdOperator op, int64_t a, int64_t b) {
  switch (op) {
  case TD_OP_ADD:
    return (int64_t)((uint64_t)a + (uint64_t)b);
  case TD_OP_SUB:
    return (int64_t)((uint64_t)a - (uint64_t)b);
  case TD_OP_MUL:
    return (int64_t)((uint64_t)a * (uint64_t)b);
  case TD_OP_DIV:
    return divide(cx, a, b);
  case TD_OP_AND:
    return a & b;
  case TD_OP_OR:
    return a | b;
  case TD_OP_XOR:
    return a ^ b;
  case TD_OP_NOT:
    return !a;
  case TD_OP_LOGTWO:
    if (a <= 0)
      td_fail(cx, 0, "!logtwo needs a positive number, not %" PRId64, a);
    return 63 - __builtin_clzll((uint64_t)a);
  default:
    return shift(cx, op, a, b);
  }
}

static const TdValue *fold_arithmetic(const TdCall *call) {
  int64_t a, b = 0;
  if (!td_number(call->items[0], &a) || (call->count > 1 && !td_number(call->items[1], &b)))
    return NULL;
  return td_int(call->site.cx, calculate(call->site.cx, call->shape.op, a, b));
}

static bool find_order(const TdValue *a, const TdValue *b, int *order) {
  int64_t x, y;
  if (td_number(a, &x) && td_number(b, &y))
    *order = (x > y) - (x < y);
  else if (a->kind == TD_STRING && b->kind == TD_STRING)
    *order = a == b ? 0 : str_compare(td_text(a), td_text(b));
  else if (a->kind == TD_DEF && b->kind == TD_DEF)
    *order = a != b;
  else
    return false;
  return true;
}

static const TdValue *fold_comparison(const TdCall *call) {
  // For each operator from !eq on: whether it holds for less, equal and greater.
  static const bool HOLDS[][3] = {{0, 1, 0}, {1, 0, 1}, {1, 0, 0}, {1, 1, 0}, {0, 0, 1}, {0, 1, 1}};
  int order;
  td_spend(call->site.cx, call->items[0]->count / TD_BYTES_IN_STEP);
  if (!find_order(call->items[0], call->items[1], &order))
    return NULL;
  return call->site.cx->bit[HOLDS[call->shape.op - TD_OP_EQ][(order > 0) - (order < 0) + 1]];
}

static const TdValue *fold_cond(const TdCall *call) {
  TdContext *cx = call->site.cx;
  for (size_t i = 0; i < call->count; i += 2) {
    int64_t condition;
    if (!td_number(call->items[i], &condition))
      return NULL;
    if (condition) {
      const TdValue *converted = td_convert(cx, call->items[i + 1], call->shape.type);
      if (!converted)
        td_depart(cx, TD_DEPARTURE_COND_TYPE);
      return converted ? converted : call->items[i + 1];
    }
  }
  td_fail(cx, 0, "no condition is true in %s",
          td_show(cx, td_operation(cx, call->shape, call->items, call->count)));
}

// The def of that name. A record can name itself only once it is complete and has its type.
static TdRecord *find_def(TdSite site, const TdValue *name) {
  const TdSymbol *symbol = name->is_code ? td_symbol(site.cx, name) : name->symbol;
  if (symbol && symbol->def)
    return symbol->def;
  return site.final && site.record && site.record->name_value == name ? site.record : NULL;
}

static const TdValue *cast_to_def(TdSite site, const TdValue *name, const TdType *type) {
  TdContext *cx = site.cx;
  TdRecord *def = find_def(site, name);
  if (!def && site.final)
    td_fail(cx, 0, "!cast finds no record named '%s'", td_text(name).data);
  const TdValue *value = def ? td_def_value(cx, def) : NULL;
  if (value && !td_type_is_a(value->type, type))
    td_fail(cx, 0, "!cast finds %s, not of type %s", td_show_typed(cx, value),
            td_show_type(cx, type));
  return value;
}

static const TdValue *fold_cast(const TdCall *call) {
  TdContext *cx = call->site.cx;
  const TdValue *value = call->items[0];
  const TdType *type = call->shape.type;
  int64_t integer;
  if (type->kind == TD_TYPE_RECORD && value->kind == TD_STRING)
    return cast_to_def(call->site, value, type);
  if (type->kind == TD_TYPE_STRING && value->kind == TD_DEF)
    return value->record->name_value;
  if (type->kind == TD_TYPE_STRING && td_number(value, &integer)) {
    cx->text.count = 0;
    buffer_add_int(&cx->text, integer);
    return td_string(cx, buffer_str(&cx->text));
  }
  return td_convert(cx, value, type);
}

static const TdValue *fold_isa(TdContext *cx, const TdValue *value, const TdType *type) {
  if (!value->type)
    return NULL;
  if (td_type_converts(value->type, type))
    return td_int(cx, 1);
  // An expression may yet turn out to be a record of more classes than its type says.
  return type->kind == TD_TYPE_RECORD && !value->concrete ? NULL : td_int(cx, 0);
}

static const TdValue *fold_exists(TdSite site, const TdValue *name, const TdType *type) {
  if (name->kind != TD_STRING)
    return NULL;
  const TdRecord *def = find_def(site, name);
  if (!def && !site.final)
    return NULL;
  return td_int(site.cx, def && td_type_is_a(td_layout_type(def->layout), type));
}

static int compare_def_values(const void *a, const void *b) {
  return td_compare_names((*(const TdValue *const *)a)->record->name,
                          (*(const TdValue *const *)b)->record->name);
}

static const TdValue *fold_instances(TdSite site, const TdValue *pattern, const TdType *type) {
  TdContext *cx = site.cx;
  if (pattern->kind != TD_STRING || (site.record && !site.final))
    return NULL;
  size_t mark = cx->stack.count;
  td_matches(cx, pattern, STR("")); // A bad pattern is an error even with nothing to match.
  td_spend(cx, cx->records.defs.count);
  VEC_FOR (def, &cx->records.defs)
    if (td_derives_from(*def, type->classes[0]) && td_matches(cx, pattern, (*def)->name))
      td_push(cx, (*def)->as_value);
  array_sort(cx->stack.items + mark, cx->stack.count - mark, sizeof *cx->stack.items,
             compare_def_values);
  return td_pop_list(cx, type, mark);
}

// A field that is unset stays a variable.
static const TdValue *fold_initialized(TdSite site, const TdValue *value) {
  if (site.final && site.record && value->kind == TD_VARIABLE && value->op == TD_ROLE_FIELD) {
    int index = td_layout_find(site.record->layout, value->items[0]);
    if (index >= 0 && site.record->values[index]->kind == TD_UNSET)
      return td_int(site.cx, 0);
  }
  return value->concrete ? td_int(site.cx, value->kind != TD_UNSET) : NULL;
}

static const TdValue *fold_repr(TdContext *cx, const TdValue *value) {
  if (!value->concrete)
    return NULL;
  td_spend(cx, value->kind == TD_DEF ? td_record_weight(value->record) : value->weight);
  cx->text.count = 0;
  if (value->kind == TD_DEF)
    td_print_record(&cx->text, value->record);
  else
    td_print_value(&cx->text, value);
  return td_string(cx, buffer_str(&cx->text));
}

static const TdValue *fold_size(TdContext *cx, TdOperator op, const TdValue *value) {
  if (value->kind != TD_LIST && value->kind != TD_STRING && value->kind != TD_DAG)
    return NULL;
  size_t size = value->kind == TD_DAG ? td_dag_count(value) : value->count;
  return td_int(cx, op == TD_OP_SIZE ? (int64_t)size : !size);
}

static const TdValue *fold_subst(TdContext *cx, const TdValue *const *items) {
  const TdValue *old = items[0], *new = items[1], *subject = items[2];
  if (old->kind != subject->kind || new->kind != subject->kind)
    return NULL;
  switch (subject->kind) {
  case TD_DEF:
    return subject == old ? new : subject;
  case TD_VARIABLE:
    if (subject == old)
      return new;
    // Strings and records have values to wait for. Other variables are compared by name.
    if (subject->type != cx->string_type && subject->type->kind != TD_TYPE_RECORD)
      return subject;
    td_depart(cx, TD_DEPARTURE_EARLY_SUBST);
    return NULL;
  case TD_STRING:
    return td_replace_text(cx, td_text(old), td_text(new), td_text(subject));
  default:
    return NULL;
  }
}

static const TdValue *fold(const TdCall *call) {
  TdContext *cx = call->site.cx;
  TdOperator op = call->shape.op;
  const TdValue *first = call->items[0];
  int64_t condition;
  switch (op) {
  case TD_OP_IF:
    return td_number(first, &condition) ? call->items[condition ? 1 : 2] : NULL;
  case TD_OP_COND:
    return fold_cond(call);
  case TD_OP_CAST:
    return fold_cast(call);
  case TD_OP_ISA:
    return fold_isa(cx, first, call->shape.type_operand);
  case TD_OP_EXISTS:
    return fold_exists(call->site, first, call->shape.type_operand);
  case TD_OP_INSTANCES:
    return fold_instances(call->site, first, call->shape.type_operand);
  case TD_OP_INITIALIZED:
    return fold_initialized(call->site, first);
  case TD_OP_REPR:
    return fold_repr(cx, first);
  case TD_OP_SIZE:
  case TD_OP_EMPTY:
    return fold_size(cx, op, first);
  case TD_OP_SUBST:
    return fold_subst(cx, call->items);
  default:
    return op < TD_OP_EQ           ? fold_arithmetic(call)
           : op < TD_OP_IF         ? fold_comparison(call)
           : op < TD_OP_LISTCONCAT ? td_fold_string(call)
           : op < TD_OP_CON        ? td_fold_list(call)
                                   : td_fold_dag(call);
  }
}

const TdValue *td_operation(TdContext *cx, TdShape shape, const TdValue *const *items,
                            size_t count) {
  bool finds_defs = shape.op == TD_OP_EXISTS || shape.op == TD_OP_INSTANCES ||
                    (shape.op == TD_OP_CAST && shape.type->kind == TD_TYPE_RECORD);
  for (size_t i = 0; i < count; i++)
    if (items[i]->is_too_wide && items[i]->concrete && !items[i]->has_unset)
      td_depart(cx, TD_DEPARTURE_WIDE_BITS);
  shape.kind = TD_OPERATION;
  bool pending = (finds_defs && items[0]->kind == TD_STRING) || td_shows_bit_number(shape.op);
  shape.mentions = pending                               ? TD_MENTION_PENDING
                   : td_shortcut(cx, shape.op, items[0]) ? TD_MENTION_SHORTCUT
                                                         : 0;
  return td_node(cx, shape, items, count);
}

const TdValue *td_apply(const TdCall *call) {
  const TdValue *result = fold(call);
  return result ? result : td_operation(call->site.cx, call->shape, call->items, call->count);
}

const TdValue *td_apply2(TdSite site, TdOperator op, const TdType *type, const TdValue *left,
                         const TdValue *right) {
  const TdValue *items[] = {left, right};
  return td_apply(&(TdCall){site, {.op = op, .type = type}, items, right ? 2 : 1});
}

const TdValue *td_select_field(TdSite site, const TdValue *owner, const TdValue *name,
                               const TdType *type) {
  if (owner->kind == TD_DEF) {
    const TdRecord *def = owner->record;
    int index = td_layout_find(def->layout, name);
    if (def == site.record)
      td_fail(site.cx, 0, "a record cannot read its own field '%s' through its name",
              td_text(name).data);
    if (index < 0)
      td_fail(site.cx, 0, "'%s' has no field '%s'", td_show(site.cx, owner), td_text(name).data);
    if (def->values[index]->concrete)
      return def->values[index];
  }
  const TdValue *items[] = {owner, name};
  return td_node(site.cx, (TdShape){.kind = TD_FIELD_OF, .type = type}, items, 2);
}
