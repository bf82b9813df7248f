// Two descriptions of one thing, each written out as a few lines on each subject, and compared.
#pragma once

#include "impl/support/map.h"
#include "impl/tablegen/record.h"

typedef struct Fact {
  Names lines;
  const TdRecord *record; // that it comes from, or NULL
  const void *source;     // for the caller
} Fact;

// Facts facts = {.arena = arena};
typedef struct Facts {
  Arena *arena;
  Map subjects; // to a Fact
} Facts;

// Finds or adds the subject.
PRINTF_LIKE(3, 4) Fact *facts_about(Facts *facts, const TdRecord *record, const char *format, ...);
PRINTF_LIKE(3, 4) void facts_state(Facts *facts, Fact *about, const char *format, ...);

typedef struct Disagreement {
  const char *subject;
  const Fact *sides[2];
} Disagreement;

typedef VEC(Disagreement) Disagreements;

// Sorts each subject's lines first, unless their order counts.
Disagreements facts_compare(Facts *first, Facts *second, bool ordered);

bool same_lines(const Names *a, const Names *b);

// A few of one side's lines, from just before the first that differs.
Str disagreement_pane(Arena *arena, const Disagreement *disagreement, size_t side);
