// What the operators do once enough is known about their operands.
#pragma once

#include "impl/tablegen/convert.h"
#include "impl/tablegen/operator.h"

// Where an expression is being evaluated.
typedef struct TdSite {
  TdContext *cx;
  TdRecord *record; // may be NULL
  bool final;       // the record is complete, so a name that is not defined now never will be
} TdSite;

// An operator with its operands.
typedef struct TdCall {
  TdSite site;
  TdShape shape;
  const TdValue *const *items; // never on the context's stack
  size_t count;
} TdCall;

// The result, or else the expression itself.
const TdValue *td_apply(const TdCall *call);
// The expression, unevaluated.
const TdValue *td_operation(TdContext *cx, TdShape shape, const TdValue *const *items,
                            size_t count);
const TdValue *td_apply2(TdSite site, TdOperator op, const TdType *type, const TdValue *left,
                         const TdValue *right);
// `owner`.`name`, which has this type.
const TdValue *td_select_field(TdSite site, const TdValue *owner, const TdValue *name,
                               const TdType *type);

// For the groups of operators. Each returns NULL while it cannot tell.
const TdValue *td_fold_string(const TdCall *call);
const TdValue *td_fold_list(const TdCall *call);
const TdValue *td_fold_dag(const TdCall *call);
const TdValue *td_replace_text(TdContext *cx, Str old, Str new, Str text);
bool td_matches(TdContext *cx, const TdValue *pattern, Str text);

// Among bits, LLVM writes these with a {0} after them, though they are of type bit.
static inline bool td_shows_bit_number(TdOperator op) {
  return op == TD_OP_COND || op == TD_OP_FOLDL;
}

// The result of an !and or !or whose first operand decides it, or NULL.
static inline const TdValue *td_shortcut(TdContext *cx, TdOperator op, const TdValue *first) {
  int64_t integer;
  if ((op != TD_OP_AND && op != TD_OP_OR) || !td_number(first, &integer))
    return NULL;
  return integer == (op == TD_OP_AND ? 0 : -1) ? td_int(cx, integer) : NULL;
}
