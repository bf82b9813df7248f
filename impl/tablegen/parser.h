// The parser's state, shared by its parts. It builds records as it reads; there is no syntax tree.
#pragma once

#include "impl/tablegen/expand.h"
#include "impl/tablegen/lexer.h"

// One of a chain of scopes on the C stack. A name is sought among the locals, then the record's
// fields, then the template's parameters.
typedef struct TdScope {
  struct TdScope *outer;
  size_t first_local;
  TdRecord *record;
  TdTemplate *template;
} TdScope;

typedef struct TdLocal {
  const TdValue *name, *value;
  uint32_t shadowed; // the symbol's earlier `local`
} TdLocal;

typedef VEC(int64_t) TdRanges;

typedef struct TdLet {
  const TdValue *name, *value;
  TdRanges bits; // empty for the whole field
  Location location;
} TdLet;

typedef struct TdParser {
  TdContext *cx;
  TdLexer lexer;
  TdScope *scope; // NULL at the top level
  VEC(TdLocal) locals;
  VEC(TdLet) lets;
  TdTemplate *multiclass;
  TdLoop *loop;
  // The record that the value being read belongs to, if any.
  TdRecord *record;
  // The iterators of the enclosing !foreach, !filter and !foldl, which cannot be declared again.
  TdValueVec iterators;
  TdValueVec arguments; // behind the last result of td_parse_arguments()
  uint32_t depth;
} TdParser;

// Tokens and scopes: parser.c

static inline int td_peek(const TdParser *p) {
  return p->lexer.token.kind;
}

static inline Location td_here(const TdParser *p) {
  return p->lexer.token.location;
}

static inline TdToken td_take(TdParser *p) {
  TdToken token = p->lexer.token;
  td_advance(&p->lexer);
  return token;
}

static inline bool td_accept(TdParser *p, int kind) {
  if (td_peek(p) != kind)
    return false;
  td_advance(&p->lexer);
  return true;
}

_Noreturn void td_fail_expected(TdParser *p, const char *what);

static inline TdToken td_expect(TdParser *p, int kind) {
  if (td_peek(p) != kind)
    td_fail_expected(p, td_token_name(p->cx, kind));
  return td_take(p);
}

// For evaluating what was written at `location`.
static inline TdSite td_site(TdParser *p, Location location) {
  p->cx->here = location;
  p->cx->here_in_record = p->record;
  return (TdSite){p->cx, p->record, false};
}

// Counts one more level of nesting; the caller lowers `depth` again.
void td_descend(TdParser *p);
void td_open_scope(TdParser *p, TdScope *scope, TdRecord *record, TdTemplate *template);
void td_close_scope(TdParser *p);
void td_add_local(TdParser *p, const TdValue *name, const TdValue *value);
bool td_is_local(const TdParser *p, const TdValue *name);
// NULL if no scope or no global has the name.
const TdValue *td_find_variable(TdParser *p, const TdValue *name);
const TdValue *td_find_global(const TdValue *name);

typedef enum { TD_UNKNOWN_VALUE, TD_UNKNOWN_CLASS, TD_UNKNOWN_MULTICLASS } TdUnknown;
_Noreturn void td_fail_unknown(TdParser *p, TdToken name, TdUnknown what);
_Noreturn void td_fail_no_field(TdParser *p, const TdRecord *record, const TdValue *name,
                                Location location);

// Types and values: parse_value.c. `expected` is a hint, and may be NULL.
const TdType *td_parse_type(TdParser *p);
const TdRecord *td_parse_class_name(TdParser *p);
const TdValue *td_parse_value(TdParser *p, const TdType *expected);
// As the name of a def, where a global or unknown name stands for itself.
const TdValue *td_parse_name_value(TdParser *p, const TdType *expected);
// `first` is the start of the first piece if that has been read already.
void td_parse_range_piece(TdParser *p, TdRanges *ranges, const TdValue *first);
TdRanges td_parse_ranges(TdParser *p, int closer);
// Reads <arguments> if they are there, and pushes TdArguments' names and values. Those for a
// multiclass's parent are neither converted nor checked: the ARM target relies on that.
void td_push_arguments(TdParser *p, const TdTemplate *template, Location location, bool convert);

// parse_operator.c
const TdValue *td_parse_operator(TdParser *p, const TdType *expected);

// Record bodies: parse_record.c
void td_parse_parameters(TdParser *p, TdTemplate *template);
TdArguments td_parse_arguments(TdParser *p, const TdTemplate *template, Location location,
                               bool convert);
// Superclasses, the enclosing lets, and the body.
void td_parse_record(TdParser *p, TdRecord *record);
void td_apply_lets(TdParser *p, TdRecord *record);
TdCheck td_parse_check(TdParser *p);
void td_parse_defvar(TdParser *p);

// parse_statement.c
void td_parse_file(TdContext *cx, const Source *source);
