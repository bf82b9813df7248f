// The state of a program that is being generated: what it has declared so far.
#pragma once

#include "harness/rng.h"
#include "impl/support/buffer.h"
#include "impl/tablegen/value.h"

typedef struct DraftType {
  TdTypeKind kind;
  unsigned width;
  const struct DraftType *element;
  const struct DraftClass *class;
} DraftType;

typedef struct DraftName {
  const char *text;
  const DraftType *type;
  bool has_default; // of a parameter
  bool is_operand;  // a field of bits that stays unset
} DraftName;

typedef VEC(DraftName) DraftNames;

// Or a multiclass.
typedef struct DraftClass {
  const char *name;
  DraftNames parameters, fields;
  VEC(const struct DraftClass *) ancestors;
  DraftType type;
} DraftClass;

typedef struct Author {
  Arena *arena;
  Rng *rng;
  Buffer out;
  DraftNames scope;
  VEC(const DraftClass *) classes, multiclasses;
  const DraftClass *mixin;     // for a defm to add
  VEC(const char *) iterators; // of the enclosing foreach statements
  unsigned next_name, indent;
  bool in_multiclass, in_loop;
  unsigned value_count, slipping_value; // the value with that number gets another type
} Author;

const char *author_fresh_name(Author *a, const char *prefix);
// Unlike any name in scope, but the same in other scopes.
const char *author_iterator_name(Author *a, char prefix);
const DraftType *author_pick_type(Author *a, unsigned depth);
const DraftType *author_list_type(Author *a, const DraftType *element);
const DraftType *author_bits_type(Author *a, unsigned width);
bool author_derives(const DraftClass *class, const DraftClass *ancestor);

extern const DraftType DRAFT_BIT, DRAFT_INT, DRAFT_STRING, DRAFT_DAG;

void author_write_type(Author *a, const DraftType *type);
void author_write_value(Author *a, const DraftType *type, unsigned depth);
// The name and its <arguments>.
void author_write_reference(Author *a, const DraftClass *class, unsigned depth,
                            bool needs_brackets);
