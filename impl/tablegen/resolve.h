// Resolving: putting values in the place of variables, and evaluating whatever that allows.
#pragma once

#include "impl/tablegen/fold.h"

typedef enum { TD_BINDING_FRESH, TD_BINDING_BUSY, TD_BINDING_SETTLED } TdBindingState;

// A value may mention other variables of its substitution, as a default argument does.
typedef struct TdBinding {
  const TdValue *name, *value;
  TdBindingState state;
} TdBinding;

typedef struct TdResolver {
  TdSite site;
  uint32_t mask;   // a value that mentions none of these stays as it is
  uint32_t missed; // the mentions of the variables that it met and left unresolved
  uint64_t stamp;  // its key among the context's memos
  enum { TD_RESOLVE_BINDINGS, TD_RESOLVE_FIELDS, TD_RESOLVE_THROUGH } mode;
  union {
    struct {
      TdBinding *bindings;
      size_t binding_count;
      TdDeparture capture; // noted if a variable only shares its name with a binding
    };
    struct {
      size_t field_mark;                  // where the context's stack holds each field's result
      const TdValue *old_name, *new_name; // of an anonymous record whose name was taken
    };
    struct {
      struct TdResolver *outer;
      const TdValue *hidden[2]; // the variables of a loop's body
    };
  };
} TdResolver;

// Stamps are odd, and so differ from the types that are the memos' other keys.
static inline uint64_t td_new_stamp(TdContext *cx) {
  return (cx->last_stamp += 2) | 1;
}

static inline TdResolver td_substitution(TdContext *cx, TdRecord *record, TdBinding *bindings,
                                         size_t count, uint32_t mask) {
  return (TdResolver){.site = {cx, record, false},
                      .mask = mask | TD_MENTION_SHORTCUT,
                      .stamp = td_new_stamp(cx),
                      .mode = TD_RESOLVE_BINDINGS,
                      .bindings = bindings,
                      .binding_count = count,
                      .capture = TD_DEPARTURE_OPERATOR_CAPTURE};
}

const TdValue *td_resolve_open(TdResolver *resolver, const TdValue *value);

static inline const TdValue *td_resolve(TdResolver *resolver, const TdValue *value) {
  if (value->mentions & resolver->mask)
    return td_resolve_open(resolver, value);
  resolver->missed |= value->mentions;
  return value;
}

// Whether a variable is free in the value: the one with this name, or any if `name` is NULL.
bool td_mentions(TdContext *cx, const TdValue *value, const TdValue *name);
