// The operators on dags. A dag's items are the operator and each argument, each followed by its
// name or by `?`.
#include "impl/tablegen/fold.h"

static bool is_def_or_unset(const TdValue *value) {
  return value->kind == TD_DEF || value->kind == TD_UNSET;
}

static const TdValue *concatenate(TdContext *cx, const TdValue *a, const TdValue *b) {
  if (b->kind != TD_DAG || !is_def_or_unset(a->items[0]) || !is_def_or_unset(b->items[0]))
    return NULL;
  if (a->items[0] != b->items[0] && a->items[0] != cx->unset && b->items[0] != cx->unset)
    td_fail(cx, 0, "!con joins dags with different operators: %s and %s", td_show(cx, a),
            td_show(cx, b));
  size_t mark = cx->stack.count;
  for (size_t i = 0; i < 2; i++)
    td_push(cx, a->items[i] != cx->unset ? a->items[i] : b->items[i]);
  td_push_items(cx, a->items + 2, a->count - 2);
  td_push_items(cx, b->items + 2, b->count - 2);
  return td_pop_dag(cx, mark);
}

static const TdValue *assemble(TdContext *cx, const TdValue *const *items) {
  const TdValue *values = items[1], *names = items[2];
  const TdValue *known = values->kind == TD_LIST ? values : names;
  const TdValue *other = known == values ? names : values;
  if (known->kind != TD_LIST ||
      (other != cx->unset && (other->kind != TD_LIST || other->count != known->count)))
    return NULL;
  for (uint32_t i = 0; i < names->count; i++)
    if (names->items[i]->kind != TD_STRING && names->items[i] != cx->unset)
      return NULL;
  size_t mark = cx->stack.count;
  td_push(cx, items[0]);
  td_push(cx, cx->unset);
  for (uint32_t i = 0; i < known->count; i++) {
    td_push(cx, values == cx->unset ? values : values->items[i]);
    td_push(cx, names == cx->unset ? names : names->items[i]);
  }
  return td_pop_dag(cx, mark);
}

// The index among the items of the argument that the second operand numbers or names; 0 while that
// is not known.
static size_t find_argument(const TdCall *call) {
  TdContext *cx = call->site.cx;
  const TdValue *dag = call->items[0], *key = call->items[1];
  if (key->kind != TD_INT && key->kind != TD_STRING)
    return 0;
  if (key->kind == TD_INT && (uint64_t)key->integer < td_dag_count(dag))
    return 2 * (size_t)key->integer + 2;
  td_spend(cx, dag->count / TD_ITEMS_IN_STEP);
  for (size_t i = 2; i < dag->count && key->kind == TD_STRING; i += 2)
    if (dag->items[i + 1]->kind == TD_STRING && str_equal(td_text(dag->items[i + 1]), td_text(key)))
      return i;
  td_fail(cx, 0, "!%s finds no argument %s in %s", TD_OPERATORS[call->shape.op].name,
          td_show(cx, key), td_show(cx, dag));
}

static const TdValue *with_items(TdContext *cx, const TdValue *dag, size_t index,
                                 const TdValue *const *items, size_t count) {
  size_t mark = cx->stack.count;
  td_push_items(cx, dag->items, dag->count);
  memcpy(cx->stack.items + mark + index, items, count * sizeof *items);
  return td_pop_dag(cx, mark);
}

// An expression may yet turn out to be a record of more classes than its type says.
static bool may_become(const TdCall *call, const TdValue *value) {
  bool may = !value->concrete && value->kind != TD_INSTANCE && td_has_type(value, TD_TYPE_RECORD) &&
             call->shape.type->kind == TD_TYPE_RECORD &&
             !td_type_is_a(value->type, call->shape.type);
  if (may)
    td_depart(call->site.cx, TD_DEPARTURE_EARLY_DAG_TYPE);
  return may;
}

static const TdValue *fold_argument(const TdCall *call) {
  TdContext *cx = call->site.cx;
  const TdValue *dag = call->items[0];
  size_t index = find_argument(call);
  if (!index)
    return NULL;
  const TdValue *argument = dag->items[index];
  switch (call->shape.op) {
  case TD_OP_GETDAGARG:
    if (may_become(call, argument))
      return NULL;
    return argument->type && td_type_converts(argument->type, call->shape.type) ? argument
                                                                                : cx->unset;
  case TD_OP_GETDAGNAME:
    return dag->items[index + 1];
  case TD_OP_SETDAGARG:
    return with_items(cx, dag, index, &call->items[2], 1);
  default:
    if (call->items[2]->kind != TD_STRING && call->items[2] != cx->unset) {
      td_depart(cx, TD_DEPARTURE_LATE_DAG_NAME);
      return NULL;
    }
    return with_items(cx, dag, index + 1, &call->items[2], 1);
  }
}

const TdValue *td_fold_dag(const TdCall *call) {
  TdContext *cx = call->site.cx;
  const TdValue *dag = call->items[0], *last = call->items[call->count - 1];
  if (call->shape.op == TD_OP_DAG)
    return assemble(cx, call->items);
  if (dag->kind != TD_DAG)
    return NULL;
  switch (call->shape.op) {
  case TD_OP_CON:
    return concatenate(cx, dag, last);
  case TD_OP_GETDAGOP:
    if (may_become(call, dag->items[0]))
      return NULL;
    if (!dag->items[0]->type || !td_type_is_a(dag->items[0]->type, call->shape.type))
      td_fail(cx, 0, "!getdagop finds %s, not of type %s", td_show_typed(cx, dag->items[0]),
              td_show_type(cx, call->shape.type));
    return dag->items[0];
  case TD_OP_SETDAGOP:
    return last->kind == TD_DEF ? with_items(cx, dag, 0, (const TdValue *[]){last, cx->unset}, 2)
                                : NULL;
  case TD_OP_GETDAGOPNAME:
    return dag->items[1];
  case TD_OP_SETDAGOPNAME:
    return last->kind == TD_STRING ? with_items(cx, dag, 1, &last, 1) : NULL;
  default:
    return fold_argument(call);
  }
}
