// Classes and defs, and how to look things up in them.
#pragma once

#include "impl/support/diagnostic.h"
#include "impl/tablegen/value.h"

typedef VEC(const TdRecord *) TdRecordVec;

typedef struct TdField {
  const TdValue *name; // a string
  const TdType *type;
  Location location;
  bool may_be_open; // declared with `field`, so its value need not resolve
} TdField;

// What records with the same ancestry and the same declarations share.
typedef struct TdLayout {
  const TdField *fields;
  const TdRecord *const *superclasses; // direct and indirect, each after its own superclasses
  const TdRecord *const *parents;      // the direct ones
  uint32_t field_count, superclass_count, parent_count;
  // The rest is the front end's.
  struct TdFieldTable *table;
  const TdType *type;
  struct TdContext *context;
  const TdRecord *last_asked; // by td_derived_defs()
  bool last_answer;
} TdLayout;

// Where a record was written, and each defm that it then came through, the outermost first.
typedef struct TdOrigin {
  Location location;
  bool through_loop;            // --dump-json leaves such a defm out, as LLVM does
  const struct TdOrigin *inner; // NULL at the definition itself
} TdOrigin;

struct TdRecord {
  Str name; // a NUL follows it
  const TdLayout *layout;
  const TdValue **values; // one for each of the layout's fields
  const TdOrigin *origin;
  Location location; // of the definition itself
  uint32_t id;       // rises in order of creation, as LLVM's record IDs do
  uint32_t index;    // its place in TdRecords' `defs` or `classes`: the key for side tables
  bool is_class, is_anonymous;
  // The rest is the front end's.
  const TdValue *name_value, *as_value;
  struct TdTemplate *signature;
  struct TdCheck *checks;
  uint32_t check_count, value_capacity;
};

typedef struct TdRecords {
  TdRecordVec classes, defs; // each sorted by the bytes of the name
  Names included;            // the paths of the included files, sorted, each once
  Names dumps;               // the text of each dump, in order; each is also a note
  struct TdContext *context;
} TdRecords;

// These return NULL if there is none.
const TdRecord *td_find_class(const TdRecords *records, Str name);
const TdRecord *td_find_def(const TdRecords *records, Str name);

// The defs that derive from the class, in the order of `defs`; empty if there is no such class.
TdRecordVec td_derived_defs(const TdRecords *records, const char *class_name);

// Orders names as LLVM's back ends see their defs: runs of digits compare as numbers.
int td_compare_names(Str a, Str b);

// Neither holds for the class itself. `superclass` may be NULL.
bool td_derives_from(const TdRecord *record, const TdRecord *superclass);
bool td_is_a(const TdRecord *record, const char *class_name);

// NULL if the record has no such field.
const TdField *td_find_field(const TdRecord *record, Str name);
const TdValue *td_get(const TdRecord *record, const char *field);

// A field's value if it is of that kind, else NULL.
const TdValue *td_get_kind(const TdRecord *record, const char *field, TdValueKind kind);

// A field that is missing, unset or of another type gives "", `fallback`, false or NULL.
Str td_get_string(const TdRecord *record, const char *field);
int64_t td_get_int(const TdRecord *record, const char *field, int64_t fallback);
bool td_get_bit(const TdRecord *record, const char *field);
const TdRecord *td_get_def(const TdRecord *record, const char *field);

// Counts a back end's work against the limit on evaluation. Past it, this reports an error and
// calls arena_abandon().
void td_charge(const TdRecords *records, uint64_t steps);

// Reports at the record's definition, with a note for each defm that it came through.
PRINTF_LIKE(4, 5)
void td_diagnose(Diagnostics *diagnostics, Severity severity, const TdRecord *record,
                 const char *format, ...);
