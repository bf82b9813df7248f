// Building records: fields, superclasses, template arguments, and the step that completes a def.
#pragma once

#include "impl/tablegen/resolve.h"

// An assert, or without a condition a dump.
typedef struct TdCheck {
  const TdValue *condition, *message;
  Location location;
} TdCheck;

typedef struct TdParameter {
  const TdValue *name, *variable, *fallback;
  Location location;
  bool used;
} TdParameter;

// A statement that waits in a multiclass or a loop. Exactly one member is set.
typedef struct TdEntry {
  TdRecord *record;
  struct TdLoop *loop;
  TdCheck *check;
} TdEntry;

typedef VEC(TdEntry) TdEntries;

// What a class and a multiclass have in common.
typedef struct TdTemplate {
  const TdValue *name;
  const TdValue *name_variable; // NAME
  VEC(TdParameter) parameters;
  bool is_multiclass;
  const TdType *type; // of a class
  IntMap derivations; // of a class: the TdDerivation for each layout that has derived from it
  TdEntries entries;  // of a multiclass
} TdTemplate;

typedef struct TdDefset {
  const TdType *element;
  TdValueVec defs;
  Location location;
} TdDefset;

// Arguments as written: `names` lists the parameters of the last ones, which were given by name.
typedef struct TdArguments {
  const TdValue *names;
  const TdValue *const *values;
  size_t count;
} TdArguments;

TdTemplate *td_new_template(TdContext *cx, const TdValue *name, bool is_multiclass);
TdParameter *td_add_parameter(TdContext *cx, TdTemplate *template, const TdValue *name,
                              const TdType *type, Location location);
// NULL if there is none.
TdParameter *td_find_parameter(const TdTemplate *template, const TdValue *name);
// Fills one binding for each parameter, and a last one for NAME unless `name` is NULL.
size_t td_bind_arguments(const TdTemplate *template, TdArguments arguments, const TdValue *name,
                         TdBinding *bindings);

// The name of an anonymous record is a variable until the record is complete.
const TdValue *td_anonymous_name(TdContext *cx);
TdRecord *td_new_record(TdContext *cx, const TdValue *name, Location location);
TdRecord *td_copy_record(TdContext *cx, const TdRecord *original);

// Declaring a field again only unsets it. Returns its index.
int td_declare_field(TdContext *cx, TdRecord *record, TdField field);
void td_set_field(TdContext *cx, TdRecord *record, int index, const TdValue *value,
                  Location location);
void td_add_checks(TdContext *cx, TdRecord *record, const TdCheck *checks, size_t count);
void td_inherit(TdContext *cx, TdRecord *record, const TdRecord *parent, TdArguments arguments,
                Location location);

// Resolves the name, fields and checks of the resolver's record.
void td_resolve_record(TdResolver *resolver);
TdCheck td_resolve_check(TdResolver *resolver, TdCheck check);
void td_run_check(TdContext *cx, const TdCheck *check);

// Completes a def and adds it to the records.
void td_define(TdContext *cx, TdRecord *record);

// Pops TdArguments' names and values, and gives Class<arguments>: its def, once they are known.
const TdValue *td_pop_instance(TdContext *cx, const TdRecord *class, size_t mark, Location location,
                               bool may_instantiate);
