// What the parts of matcher_read_back() share. The text is read as lines, in named sections.
#pragma once

#include "harness/matcher/read_back.h"
#include "harness/matcher/text.h"

typedef struct Conversion {
  VEC(MatcherStep) steps;
  Str converter;
} Conversion;

typedef struct Reader {
  Arena *arena;
  Str text;
  Matcher *matcher;
  Target *target;
  // From LLVM's identifiers.
  Map classes, registers, instructions, predicates, feature_sets, conversions;
  const char *problem;
} Reader;

PRINTF_LIKE(2, 3) _Noreturn void reader_fail(Reader *r, const char *format, ...);

int64_t text_number(Reader *r, Str text);

// The lines after the one with `heading`, up to the next closing brace in the first column.
Str reader_section(const Reader *r, const char *heading);

// What `name` stands for in one of the reader's maps; it must be there.
void *reader_look_up(Reader *r, const Map *map, Str name);

// "Target::R1", or a number.
Register *reader_register(Reader *r, Str text);

void read_classes(Reader *r);
void read_features(Reader *r);
void read_conversions(Reader *r);
