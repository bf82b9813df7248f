// Making types, and the relations between them.
#pragma once

#include "impl/tablegen/context.h"

void td_init_types(TdContext *cx);
const TdType *td_bits_type(TdContext *cx, size_t width);
const TdType *td_list_type(TdContext *cx, const TdType *element);
const TdType *td_record_type(TdContext *cx, const TdRecord *const *classes, size_t count);

// Every value of `type` is a value of `target` as it stands.
bool td_type_is_a(const TdType *type, const TdType *target);
// Some values of `type` can become values of `target`.
bool td_type_converts(const TdType *type, const TdType *target);
// A type that both convert to, or NULL. Between bit, bits and int, `second` wins.
const TdType *td_common_type(TdContext *cx, const TdType *first, const TdType *second);

static inline bool td_has_type(const TdValue *value, TdTypeKind kind) {
  return value->type && value->type->kind == kind;
}
