// TableGen's types and values. Both are immutable and interned: equal means the same pointer.
#pragma once

#include "impl/support/buffer.h"

typedef struct TdRecord TdRecord;
typedef struct TdType TdType;
typedef struct TdValue TdValue;

typedef enum {
  TD_TYPE_BIT,
  TD_TYPE_BITS,
  TD_TYPE_INT,
  TD_TYPE_STRING,
  TD_TYPE_LIST,
  TD_TYPE_DAG,
  TD_TYPE_RECORD,
} TdTypeKind;

struct TdType {
  TdTypeKind kind;
  uint32_t count;        // the width of bits<n>, the depth of a list, or the number of `classes`
  const TdType *element; // of a list
  const TdType *list;    // list<this type>, once it is needed
  const TdRecord *classes[]; // a record of this type derives from each; sorted by name
};

typedef enum {
  TD_UNSET,  // ?
  TD_BIT,    // `integer` is 0 or 1
  TD_INT,    // `integer`
  TD_STRING, // td_text(); code is a string too
  TD_DEF,    // `record`
  TD_BITS,   // `items`, lowest first; each is TD_BIT, TD_UNSET or an expression
  TD_LIST,   // `items`
  TD_DAG,    // td_dag_*()
  // The rest are expressions. In a def they remain only in bits and in a `field` declaration.
  TD_VARIABLE,  // items[0] is its name
  TD_BIT_OF,    // bit number `integer` of items[0], as in rd{3}
  TD_FIELD_OF,  // the field of items[0] that items[1] names
  TD_INSTANCE,  // Class<arguments>: `record` is the class
  TD_OPERATION, // a bang operator on `items`
} TdValueKind;

struct TdValue {
  uint8_t kind;             // a TdValueKind
  uint8_t op;               // an operation's operator, or a variable's role
  uint16_t concrete : 1;    // holds no expression
  uint16_t has_unset : 1;   // is `?`, or bits or a list that hold one
  uint16_t is_code : 1;     // a string written as [{ }]
  uint16_t is_too_wide : 1; // bits with a 1 above bit 63
  uint16_t height : 12;     // how deeply it nests
  uint32_t count;           // of `items`, or the length of a string
  const TdType *type;       // NULL for `?`
  uint32_t mentions;        // a Bloom filter of the variables in it
  uint32_t weight;          // roughly its size when written out
  union {
    int64_t integer;
    const TdRecord *record;
    const TdType *type_operand; // as in !isa<type>
    struct TdSymbol *symbol;    // what a string stands for as a name
  };
  const TdValue *items[];
};

// A NUL follows the text.
static inline Str td_text(const TdValue *string) {
  return (Str){(const char *)string->items, string->count};
}

static inline const TdValue *td_dag_operator(const TdValue *dag) {
  return dag->items[0];
}

// The number of arguments.
static inline size_t td_dag_count(const TdValue *dag) {
  return dag->count / 2 - 1;
}

static inline const TdValue *td_dag_argument(const TdValue *dag, size_t index) {
  return dag->items[2 * index + 2];
}

// An argument's name without the `$`; empty if it has none.
static inline Str td_dag_name(const TdValue *dag, size_t index) {
  const TdValue *name = dag->items[2 * index + 3];
  return name->kind == TD_STRING ? td_text(name) : STR("");
}

// The def that `value` is, or NULL. `value` may be NULL.
static inline const TdRecord *td_as_def(const TdValue *value) {
  return value && value->kind == TD_DEF ? value->record : NULL;
}

// Reads a bit, an int, or up to 64 bits that are all known. `value` may be NULL.
bool td_as_integer(const TdValue *value, int64_t *integer);

// As --print-records shows them.
void td_print_value(Buffer *out, const TdValue *value);
void td_print_type(Buffer *out, const TdType *type);
const char *td_value_text(Arena *arena, const TdValue *value);
// For a message: a long value is cut short, and a huge one only described.
const char *td_value_brief(Arena *arena, const TdValue *value);
const char *td_type_text(Arena *arena, const TdType *type);
