// The pieces of generated C.
#pragma once

#include "impl/matcher/matcher.h"

// The opening comment and the copy of tables.h.
void c_begin_file(const Target *target, Buffer *out);

// "{1,2,3},\n". Tables run to megabytes, so rows carry no names and no spaces.
void c_row(Buffer *out, const uint64_t *values, size_t count);
#define C_ROW(out, ...) \
  c_row(out, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

void c_int(Buffer *out, int64_t value);
void c_uint(Buffer *out, uint64_t value);
void c_string(Buffer *out, Str text);

// Defines a static array, with one row of zeros if there are no `rows`.
void c_array(Buffer *out, const char *type, const char *name, const Buffer *rows);

// `name` with '_' for whatever cannot be in an identifier.
const char *c_identifier(Arena *arena, Str name);
// MinValue gives min_value.
const char *c_snake_case(Arena *arena, Str name);
// The start of the names of the target's variables: "mips".
const char *c_variable_prefix(const Target *target);

// exports.c: the fields that the AsmParser def lists in Exported...Fields.
void exports_declare(const Matcher *matcher, Buffer *out);
void exports_define(const Matcher *matcher, Buffer *out);

// emit_tables.c: a variant's entries as the generated table holds them.
MatcherEntry **table_order(const Matcher *matcher, const MatcherVariant *variant);
