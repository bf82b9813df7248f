// Where in a text LLVM's parser crashes or hangs. Its own functions have no names in a stack trace,
// and without assertions it may fall anywhere, so the text is what tells its faults apart.
#pragma once

#include "oracles/mir/host.h"

typedef struct MirCulprit {
  const char *construct; // "custom", "%N", "jumpTable", ...; NULL if it cannot be told
  uint32_t line;
} MirCulprit;

// `our_line` is that of our objection to the text, or 0.
MirCulprit mir_find_culprit(Arena *arena, MirHost *host, Str text, MirPace pace, uint32_t our_line);
