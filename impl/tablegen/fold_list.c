// The operators on lists, and the loops over lists and dags.
#include <inttypes.h>

#include "impl/tablegen/resolve.h"

static const TdValue *give_up(TdContext *cx, size_t mark) {
  td_spend(cx, (cx->stack.count - mark) / TD_ITEMS_IN_STEP);
  cx->stack.count = mark;
  return NULL;
}

static const TdValue *concatenate(TdContext *cx, const TdValue *a, const TdValue *b) {
  if (b->kind != TD_LIST)
    return NULL;
  if (!b->count)
    return a;
  size_t mark = cx->stack.count;
  td_push_items(cx, a->items, a->count);
  td_push_items(cx, b->items, b->count);
  return td_pop_list(cx, a->type->element, mark);
}

static const TdValue *splat(TdContext *cx, const TdValue *value, const TdValue *count) {
  if (!value->type || count->kind != TD_INT)
    return NULL;
  if (count->integer < 0)
    td_fail(cx, 0, "!listsplat has the negative count %" PRId64, count->integer);
  td_check_length(cx, (uint64_t)count->integer);
  size_t mark = cx->stack.count;
  for (int64_t i = 0; i < count->integer; i++)
    td_push(cx, value);
  return td_pop_list(cx, value->type, mark);
}

// The same pointer for all values that are equal; NULL for `?`.
static const TdValue *equality_key(TdContext *cx, const TdValue *value) {
  int64_t integer;
  if (td_number(value, &integer))
    return td_int(cx, integer);
  if (value->is_code)
    return td_string(cx, td_text(value));
  if (value->kind != TD_LIST)
    return value->kind == TD_UNSET ? NULL : value;
  size_t mark = cx->stack.count;
  td_spend(cx, value->count);
  for (uint32_t i = 0; i < value->count; i++) {
    const TdValue *key = equality_key(cx, value->items[i]);
    td_push(cx, key ? key : cx->unset);
  }
  return td_pop_list(cx, cx->any_record_type, mark);
}

static const TdValue *remove_items(TdContext *cx, const TdValue *list, const TdValue *unwanted) {
  if (unwanted->kind != TD_LIST)
    return NULL;
  if (!list->count || !unwanted->count)
    return list;
  if (!list->concrete || !unwanted->concrete) {
    td_depart(cx, TD_DEPARTURE_EARLY_REMOVAL);
    return NULL;
  }
  IntMap keys = {0};
  td_spend(cx, (uint64_t)list->count + unwanted->count);
  for (uint32_t i = 0; i < unwanted->count; i++)
    int_map_entry(cx->arena, &keys, (uintptr_t)equality_key(cx, unwanted->items[i]));
  size_t mark = cx->stack.count;
  for (uint32_t i = 0; i < list->count; i++) {
    const TdValue *key = equality_key(cx, list->items[i]);
    if (!key || !int_map_find(&keys, (uintptr_t)key))
      td_push(cx, list->items[i]);
    else if (key->kind >= TD_BITS)
      td_depart(cx, TD_DEPARTURE_COMPOUND_REMOVAL);
  }
  return td_pop_list(cx, list->type->element, mark);
}

static const TdValue *flatten(TdContext *cx, const TdValue *list) {
  if (list->type->element->kind != TD_TYPE_LIST)
    return list;
  td_spend(cx, list->count / TD_ITEMS_IN_STEP);
  size_t mark = cx->stack.count;
  for (uint32_t i = 0; i < list->count; i++) {
    if (list->items[i]->kind != TD_LIST)
      return give_up(cx, mark);
    td_push_items(cx, list->items[i]->items, list->items[i]->count);
    td_check_length(cx, cx->stack.count - mark);
  }
  return td_pop_list(cx, list->type->element->element, mark);
}

static const TdValue *sequence(TdContext *cx, int64_t start, int64_t step, uint64_t count) {
  td_check_length(cx, count);
  size_t mark = cx->stack.count;
  for (uint64_t i = 0; i < count; i++)
    td_push(cx, td_int(cx, (int64_t)((uint64_t)start + i * (uint64_t)step)));
  return td_pop_list(cx, cx->int_type, mark);
}

static uint64_t distance(int64_t a, int64_t b) {
  return a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b;
}

static const TdValue *range(const TdCall *call) {
  TdContext *cx = call->site.cx;
  for (size_t i = 0; i < call->count; i++)
    if (call->items[i]->kind != TD_INT)
      return NULL;
  int64_t start = call->items[0]->integer, end = call->items[1]->integer;
  if (call->shape.op == TD_OP_SPAN) {
    td_check_length(cx, distance(start, end));
    return sequence(cx, start, start <= end ? 1 : -1, distance(start, end) + 1);
  }
  int64_t step = call->items[2]->integer;
  if (!step)
    td_fail(cx, 0, "the step of !range is zero");
  bool empty = step > 0 ? start >= end : start <= end;
  uint64_t count = empty ? 0 : (distance(start, end) - 1) / distance(step, 0) + 1;
  __int128_t past_last = start + (__int128_t)count * step;
  if (past_last != (int64_t)past_last)
    td_depart(cx, TD_DEPARTURE_RANGE_OVERFLOW);
  return sequence(cx, start, step, count);
}

// An index out of range is an error only if a def is left with it: Intrinsics.td relies on that.
static const TdValue *element(const TdValue *list, const TdValue *index) {
  bool exists = index->kind == TD_INT && (uint64_t)index->integer < list->count;
  return exists ? list->items[index->integer] : NULL;
}

static const TdValue *slice(TdContext *cx, const TdValue *list, const TdValue *indices) {
  if (indices->kind != TD_LIST)
    return NULL;
  size_t mark = cx->stack.count;
  for (uint32_t i = 0; i < indices->count; i++) {
    const TdValue *item = element(list, indices->items[i]);
    if (!item)
      return give_up(cx, mark);
    td_push(cx, item);
  }
  return td_pop_list(cx, list->type->element, mark);
}

// The body of !foreach or !filter, for one item.
static const TdValue *run_body(const TdCall *call, const TdValue *item) {
  TdBinding binding = {.name = call->items[0], .value = item};
  TdResolver resolver = td_substitution(call->site.cx, call->site.record, &binding, 1,
                                        td_iterator_mask(binding.name));
  td_spend(call->site.cx, 1);
  return td_resolve(&resolver, call->items[2]);
}

static const TdValue *map_dag(const TdCall *call, const TdValue *dag) {
  TdContext *cx = call->site.cx;
  size_t mark = cx->stack.count;
  td_check_stack(cx);
  for (uint32_t i = 0; i < dag->count; i += 2) {
    const TdValue *item = dag->items[i];
    td_push(cx, i && item->kind == TD_DAG ? map_dag(call, item) : run_body(call, item));
    td_push(cx, dag->items[i + 1]);
  }
  return td_pop_dag(cx, mark);
}

// Whether an argument will be a dag, whose own arguments are not yet known.
static bool has_unknown_shape(TdContext *cx, const TdValue *dag) {
  td_spend(cx, dag->count / TD_ITEMS_IN_STEP);
  for (uint32_t i = 2; i < dag->count; i += 2) {
    const TdValue *item = dag->items[i];
    if (item->concrete || item->type != cx->dag_type)
      continue;
    if (item->kind != TD_DAG || has_unknown_shape(cx, item)) {
      td_depart(cx, TD_DEPARTURE_EARLY_DAG_MAP);
      return true;
    }
  }
  return false;
}

static const TdValue *map_or_filter(const TdCall *call) {
  TdContext *cx = call->site.cx;
  const TdValue *list = call->items[1];
  if (list->kind == TD_DAG)
    return has_unknown_shape(cx, list) ? NULL : map_dag(call, list);
  if (list->kind != TD_LIST || call->shape.type->kind != TD_TYPE_LIST)
    return NULL;
  size_t mark = cx->stack.count;
  for (uint32_t i = 0; i < list->count; i++) {
    const TdValue *result = run_body(call, list->items[i]);
    int64_t keep;
    if (call->shape.op == TD_OP_FOREACH)
      td_push(cx, result);
    else if (!td_number(result, &keep))
      return give_up(cx, mark);
    else if (keep)
      td_push(cx, list->items[i]);
  }
  return td_pop_list(cx, call->shape.type->element, mark);
}

static const TdValue *fold_left(const TdCall *call) {
  const TdValue *total = call->items[0], *list = call->items[1];
  if (list->kind != TD_LIST)
    return NULL;
  uint32_t mask = td_iterator_mask(call->items[2]) | td_iterator_mask(call->items[3]);
  td_spend(call->site.cx, list->count);
  for (uint32_t i = 0; i < list->count; i++) {
    TdBinding bindings[] = {{.name = call->items[3], .value = list->items[i]},
                            {.name = call->items[2], .value = total}};
    TdResolver resolver = td_substitution(call->site.cx, call->site.record, bindings, 2, mask);
    total = td_resolve(&resolver, call->items[4]);
  }
  return total;
}

static const TdValue *fold_known_list(const TdCall *call, const TdValue *list) {
  TdContext *cx = call->site.cx;
  TdOperator op = call->shape.op;
  switch (op) {
  case TD_OP_LISTCONCAT:
    return concatenate(cx, list, call->items[1]);
  case TD_OP_LISTREMOVE:
    return remove_items(cx, list, call->items[1]);
  case TD_OP_LISTFLATTEN:
    return flatten(cx, list);
  case TD_OP_ELEMENT:
    return element(list, call->items[1]);
  case TD_OP_SLICE:
    return slice(cx, list, call->items[1]);
  default:
    if (!list->count) {
      td_depart(cx, TD_DEPARTURE_EMPTY_LIST);
      td_fail(cx, 0, "!%s of an empty list", TD_OPERATORS[op].name);
    }
    return op == TD_OP_HEAD ? list->items[0]
                            : td_list(cx, list->type->element, list->items + 1, list->count - 1);
  }
}

const TdValue *td_fold_list(const TdCall *call) {
  switch (call->shape.op) {
  case TD_OP_LISTSPLAT:
    return splat(call->site.cx, call->items[0], call->items[1]);
  case TD_OP_RANGE:
  case TD_OP_SPAN:
    return range(call);
  case TD_OP_FOREACH:
  case TD_OP_FILTER:
    return map_or_filter(call);
  case TD_OP_FOLDL:
    return fold_left(call);
  default:
    return call->items[0]->kind == TD_LIST ? fold_known_list(call, call->items[0]) : NULL;
  }
}
