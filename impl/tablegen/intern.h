// Making values. Nothing here evaluates: see fold.h.
#pragma once

#include "impl/tablegen/type.h"

typedef enum {
  TD_ROLE_FIELD,
  TD_ROLE_ITERATOR,  // of foreach, !foreach, !filter or !foldl
  TD_ROLE_PARAMETER, // a template argument, or NAME
  TD_ROLE_ANONYMOUS, // the name of an anonymous record, which may change until the record is done
} TdRole;

// The bits of TdValue's `mentions`. All the parameters of one template share a bit.
enum {
  TD_MENTION_PENDING = 1 << 0, // something that is settled when its record is complete
  TD_MENTION_FIELD = 1 << 1,
  TD_MENTION_SHORTCUT = 1 << 2, // an !and or !or that any resolver settles by its first operand
  TD_MENTION_ITERATORS = 0x1f8,
  TD_MENTION_MEMBERS = ~(TD_MENTION_PENDING | TD_MENTION_SHORTCUT | TD_MENTION_ITERATORS),
  TD_FIRST_ITERATOR_BIT = 3,
  TD_ITERATOR_BITS = 6,
  TD_FIRST_MULTICLASS_BIT = 9,
  TD_MULTICLASS_BITS = 6,
  TD_FIRST_CLASS_BIT = 15,
  TD_CLASS_BITS = 17,
};

// What follows the items of a TD_INSTANCE. items[0] lists the names of the named arguments, which
// are the last ones; the arguments follow.
typedef struct TdInstanceState {
  const TdValue *def;
  Location location;
} TdInstanceState;

// All but the items of a compound value.
typedef struct TdShape {
  TdValueKind kind;
  uint8_t op;
  const TdType *type;
  union {
    int64_t integer;
    const TdRecord *record;
    const TdType *type_operand;
  };
  uint32_t mentions; // beyond those of the items
} TdShape;

void td_init_values(TdContext *cx);

const TdValue *td_int(TdContext *cx, int64_t integer);
const TdValue *td_string_as(TdContext *cx, Str text, bool is_code);
// NULL if no such string has been made.
const TdValue *td_known_string(const TdContext *cx, Str text);
// A string with a symbol.
const TdValue *td_name(TdContext *cx, Str text);
// Equal to no other value, so that an iterator is told from other variables with its name.
const TdValue *td_fresh_name(TdContext *cx, const TdValue *name);
TdSymbol *td_symbol(TdContext *cx, const TdValue *string);

const TdValue *td_node(TdContext *cx, TdShape shape, const TdValue *const *items, size_t count);
const TdValue *td_list(TdContext *cx, const TdType *element, const TdValue *const *items,
                       size_t count);
const TdValue *td_variable(TdContext *cx, const TdValue *name, const TdType *type, TdRole role,
                           uint32_t mention);
const TdValue *td_iterator(TdContext *cx, const TdValue *name, const TdType *type);
// The mentions of every variable with an iterator's name.
uint32_t td_iterator_mask(const TdValue *name);
const TdValue *td_def_value(TdContext *cx, TdRecord *record);

static inline const TdValue *td_string(TdContext *cx, Str text) {
  return td_string_as(cx, text, false);
}

static inline TdInstanceState *td_instance_state(const TdValue *instance) {
  return (TdInstanceState *)(instance->items + instance->count);
}

// Items are pushed on the context's stack, and popped into a value from a mark: its earlier count.
static inline void td_push(TdContext *cx, const TdValue *item) {
  VEC_PUSH(cx->arena, &cx->stack, item);
}

void td_push_items(TdContext *cx, const TdValue *const *items, size_t count);
const TdValue *td_pop_node(TdContext *cx, TdShape shape, size_t mark);
const TdValue *td_pop_list(TdContext *cx, const TdType *element, size_t mark);
const TdValue *td_pop_bits(TdContext *cx, size_t mark);
const TdValue *td_pop_dag(TdContext *cx, size_t mark);

// Fails if a list may not be this long.
void td_check_length(TdContext *cx, uint64_t length);
