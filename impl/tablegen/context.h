// The state of one run of the front end, its limits, and how it reports errors.
#pragma once

#include "impl/support/map.h"
#include "impl/tablegen/tablegen.h"

// docs/tablegen.md states these.
enum {
  TD_NESTING_LIMIT = 4000,  // of values, and of statements and expressions as written
  TD_INSTANCE_LIMIT = 3000, // anonymous records, each made while making the last
  TD_INCLUDE_LIMIT = 200,
  TD_PARAMETER_LIMIT = 1000,
  TD_LIST_LIMIT = 1 << 22,
  TD_WIDTH_LIMIT = 1 << 20,
  TD_MEMBER_LIMIT = 1 << 16, // a record's fields, superclasses or checks
  TD_WEIGHT_LIMIT = 1 << 27,
  TD_RECORD_LIMIT = 1 << 22,
  TD_STEP_LIMIT = 1 << 29,
  TD_STACK_LIMIT = 6 << 20,
  TD_ERROR_LIMIT = 20,
};

// A step is about the work of evaluating one operator. Whatever takes longer spends more of them.
enum { TD_BYTES_IN_STEP = 32, TD_ITEMS_IN_STEP = 4 };

// Everything that one name stands for, so that no look-up needs a table of its own.
typedef struct TdSymbol {
  TdRecord *def, *class;
  struct TdTemplate *multiclass;
  const TdValue *global;
  const TdType *alias;
  uint32_t field_hint; // its index in the layout where it was last found
  uint32_t local;      // one more than the index of the innermost local of this name
  uint8_t keyword;     // a TdTokenKind, or 0
  uint8_t op;          // the bang operator of this name, or 0
  bool is_field, is_macro;
} TdSymbol;

// A record being worked on. The stack of these is an error's chain of instantiations.
typedef struct TdFrame {
  struct TdFrame *outer;
  const TdRecord *record; // NULL for a statement
  const TdField *field;
  Location location; // of the statement, or of the reference to a superclass
} TdFrame;

enum { TD_SMALL_INTS = 512, TD_MEMO_SIZE = 1 << 9, TD_POOLED_SIZES = 256 };

typedef struct TdMemo {
  const TdValue *value, *result;
  uint64_t stamp;
  uint32_t missed;
} TdMemo;

typedef VEC(const TdValue *) TdValueVec;

typedef struct TdInternTable {
  TdValueVec values;
  HashIndex index;
} TdInternTable;

typedef struct TdContext {
  Arena *arena;
  Diagnostics *diagnostics;
  const TdOptions *options;
  TdRecords records;
  const TdLayout **def_layouts; // of the sorted defs, side by side for fast scans

  TdInternTable strings, nodes;
  const TdValue *unset, *no_names, *bit[2], *small_ints[TD_SMALL_INTS];
  const TdType *bit_type, *int_type, *string_type, *dag_type, *any_record_type;
  IntMap bits_types;
  Map record_types;
  struct TdPatterns *patterns;

  const TdLayout *empty_layout;
  void *free_values[TD_POOLED_SIZES];
  VEC(struct TdDefset *) defsets;
  uint32_t record_count, anonymous_count, template_count;

  TdValueVec stack; // the items of values that are being built
  Buffer text;      // the string that is being built
  TdMemo memos[TD_MEMO_SIZE];
  uint64_t last_stamp;
  uint64_t cycles; // how often a variable was met while it was being resolved

  // LLVM evaluates arms of !if and !cond that may never be chosen, and the anonymous records that
  // they make are part of its output. So do we; but if such an arm fails, the run starts again with
  // `lazy` set, and an arm then makes records only once it is chosen.
  bool lazy, retry_lazily;
  uint32_t undecided_arms, rejected_arms;

  TdFrame *frame;
  Location here; // where the parser is, for an error outside any frame
  bool here_in_record;
  uint64_t steps_left;
  uint32_t instance_depth;
  uintptr_t stack_base;
  size_t earlier_errors;
} TdContext;

// With location 0, these report at the innermost frame. Each adds the chain of instantiations.
PRINTF_LIKE(3, 4) _Noreturn void td_fail(TdContext *cx, Location location, const char *format, ...);
// The run goes on, to find more errors, but has no result.
PRINTF_LIKE(3, 4) void td_error(TdContext *cx, Location location, const char *format, ...);
// For input that is too large, and may well be valid.
#define td_fail_limit(cx, ...) (td_depart(cx, TD_DEPARTURE_LIMIT), td_fail(cx, __VA_ARGS__))
_Noreturn void td_fail_recursion(TdContext *cx);
_Noreturn void td_fail_steps(TdContext *cx);

// A value or a type for a message.
const char *td_show(TdContext *cx, const TdValue *value);
const char *td_show_type(TdContext *cx, const TdType *type);
// A value and its type.
const char *td_show_typed(TdContext *cx, const TdValue *value);

static inline void td_depart(TdContext *cx, TdDeparture departure) {
  if (cx->options->departures)
    *cx->options->departures |= departure;
}

static inline void td_spend(TdContext *cx, uint64_t steps) {
  if (cx->steps_left < steps)
    td_fail_steps(cx);
  cx->steps_left -= steps;
}

// The nesting limits multiply, so the stack itself is the last one.
static inline void td_check_stack(TdContext *cx) {
  if (cx->stack_base - (uintptr_t)__builtin_frame_address(0) > TD_STACK_LIMIT)
    td_fail_recursion(cx);
}

static inline void td_enter(TdContext *cx, TdFrame *frame, const TdRecord *record,
                            Location location) {
  *frame = (TdFrame){.outer = cx->frame, .record = record, .location = location};
  cx->frame = frame;
}

static inline void td_leave(TdContext *cx) {
  cx->frame = cx->frame->outer;
}
