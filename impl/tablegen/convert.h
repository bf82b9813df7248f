// Conversions between types. Those that can fail return NULL.
#pragma once

#include "impl/tablegen/intern.h"

// Converts now, which an expression of another type cannot.
const TdValue *td_convert(TdContext *cx, const TdValue *value, const TdType *type);
// Converts now, or else wraps the value in a !cast.
const TdValue *td_coerce(TdContext *cx, const TdValue *value, const TdType *type);
// td_coerce(), and a field of type bits<n> holds its n bits one by one.
const TdValue *td_coerce_for_field(TdContext *cx, const TdValue *value, const TdType *type);

const TdValue *td_bit_of(TdContext *cx, const TdValue *value, size_t index);

// td_as_integer(), for the evaluator's inner loops.
static inline bool td_number(const TdValue *value, int64_t *integer) {
  if (value->kind != TD_INT && value->kind != TD_BIT)
    return value->kind == TD_BITS && td_as_integer(value, integer);
  *integer = value->integer;
  return true;
}

// The entry that may hold what `value` became under `stamp`: a resolver's number, or a type.
static inline TdMemo *td_memo(TdContext *cx, const TdValue *value, uint64_t stamp) {
  uint64_t mixed = ((uintptr_t)value + stamp * 0x1234568) * 0x9e3779b97f4a7c15;
  return &cx->memos[(mixed >> 40) % TD_MEMO_SIZE];
}
