// Conversions between types.
#include "impl/tablegen/convert.h"

#include "impl/tablegen/fold.h"

bool td_as_integer(const TdValue *value, int64_t *integer) {
  if (!value)
    return false;
  if (value->kind == TD_INT || value->kind == TD_BIT) {
    *integer = value->integer;
    return true;
  }
  if (value->kind != TD_BITS || !value->concrete || value->has_unset || value->is_too_wide)
    return false;
  uint64_t sum = 0;
  for (uint32_t i = 0; i < value->count && i < 64; i++)
    sum |= (uint64_t)value->items[i]->integer << i;
  *integer = (int64_t)sum;
  return true;
}

const TdValue *td_bit_of(TdContext *cx, const TdValue *value, size_t index) {
  switch (value->kind) {
  case TD_UNSET:
    return value;
  case TD_BIT:
  case TD_INT:
    return cx->bit[index < 64 && ((uint64_t)value->integer >> index & 1)];
  case TD_BITS:
    if (index < value->count)
      return value->items[index];
    break;
  default:
    if (value->type == cx->bit_type &&
        !(value->kind == TD_OPERATION && td_shows_bit_number(value->op)))
      return value;
    if (value->kind > TD_DAG) {
      TdShape shape = {.kind = TD_BIT_OF, .type = cx->bit_type, .integer = (int64_t)index};
      return td_node(cx, shape, &value, 1);
    }
  }
  td_fail(cx, 0, "%s has no bit %zu", td_show_typed(cx, value), index);
}

static const TdValue *spread_bits(TdContext *cx, const TdValue *value, const TdType *type) {
  TdMemo *memo = td_memo(cx, value, (uintptr_t)type);
  if (memo->value != value || memo->stamp != (uintptr_t)type) {
    size_t mark = cx->stack.count;
    for (uint32_t i = 0; i < type->count; i++)
      td_push(cx, td_bit_of(cx, value, i));
    const TdValue *bits = td_pop_node(cx, (TdShape){.kind = TD_BITS, .type = type}, mark);
    *memo = (TdMemo){value, bits, (uintptr_t)type, 0};
  }
  return memo->result;
}

// As an unsigned or as a signed number.
static bool fits(int64_t integer, uint32_t width) {
  return width >= 64 || integer >> width == 0 || (width && integer >> (width - 1) == -1);
}

static const TdValue *convert_list(TdContext *cx, const TdValue *list, const TdType *type) {
  size_t mark = cx->stack.count;
  bool changed = false;
  td_spend(cx, list->count);
  for (uint32_t i = 0; i < list->count; i++) {
    const TdValue *item = td_convert(cx, list->items[i], type->element);
    if (!item) {
      cx->stack.count = mark;
      return NULL;
    }
    changed |= item != list->items[i];
    td_push(cx, item);
  }
  if (changed)
    return td_pop_list(cx, type->element, mark);
  cx->stack.count = mark;
  return list;
}

const TdValue *td_convert(TdContext *cx, const TdValue *value, const TdType *type) {
  if (value->type == type || value->kind == TD_UNSET)
    return value;
  int64_t integer;
  switch (type->kind) {
  case TD_TYPE_BIT:
    if (value->kind == TD_BITS)
      return value->count == 1 ? value->items[0] : NULL;
    return value->kind == TD_INT && (uint64_t)value->integer < 2 ? cx->bit[value->integer] : NULL;
  case TD_TYPE_BITS:
    if (value->type == cx->bit_type && type->count == 1)
      return td_node(cx, (TdShape){.kind = TD_BITS, .type = type}, &value, 1);
    return value->kind == TD_INT && fits(value->integer, type->count) ? spread_bits(cx, value, type)
                                                                      : NULL;
  case TD_TYPE_INT:
    return td_number(value, &integer) ? td_int(cx, integer) : NULL;
  default:
    if (value->kind == TD_LIST && type->kind == TD_TYPE_LIST)
      return convert_list(cx, value, type);
    return td_type_is_a(value->type, type) ? value : NULL;
  }
}

const TdValue *td_coerce(TdContext *cx, const TdValue *value, const TdType *type) {
  if (value->type == type || !value->type || td_type_is_a(value->type, type))
    return value;
  const TdValue *converted = td_convert(cx, value, type);
  if (converted || !td_type_converts(value->type, type))
    return converted;
  return td_operation(cx, (TdShape){.op = TD_OP_CAST, .type = type}, &value, 1);
}

const TdValue *td_coerce_for_field(TdContext *cx, const TdValue *value, const TdType *type) {
  value = td_coerce(cx, value, type);
  if (value && type->kind == TD_TYPE_BITS && value->kind != TD_BITS)
    return spread_bits(cx, value, type);
  return value;
}
