// One case while it is being written.
#pragma once

#include "harness/asm/generate/targets.h"
#include "impl/support/buffer.h"

typedef struct Draft {
  const GenerationTarget *target;
  Rng *rng;
  size_t number; // ends every name, so that cases can share a file
  unsigned symbols;
  // Operands put the definitions that they need before or after the body.
  Buffer before, body, after;
  bool has_label_before, has_label_after;
  uint8_t favourites[3]; // registers that recur, so that statements depend on each other
} Draft;

Draft draft_open(Arena *arena, const GenerationTarget *target, Rng *rng);
// Appends the case, and leaves the draft empty for the next.
void draft_finish(Draft *draft, Cases *cases);

PRINTF_LIKE(2, 3) void draft_write(Draft *draft, const char *format, ...);

// How a symbol is defined.
typedef enum {
  PLACED_EXTERNAL,
  PLACED_NUMERIC_AFTER,
  PLACED_NUMERIC_BEFORE,
  PLACED_CODE_AFTER,
  PLACED_CODE_BEFORE,
  PLACED_CODE_GLOBAL,
  PLACED_CODE_WEAK,
  PLACED_DOT_L_AFTER,
  PLACED_DOLLAR_AFTER,
  PLACED_FIRST_DATA,
  PLACED_DATA_AFTER = PLACED_FIRST_DATA,
  PLACED_DATA_BEFORE,
  PLACED_DATA_GLOBAL,
  PLACED_DATA_HIDDEN,
  PLACED_WEAK_UNDEFINED,
  PLACED_COMMON,
  PLACEMENT_COUNT
} Placement;

// Writes a symbol's name, and defines it.
void draft_symbol(Draft *draft, Placement kind);
