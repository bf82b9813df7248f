// What the fuzz targets of an engine have met so far: a file that they and the campaign all map.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { FEEDBACK_SLOTS = 1 << 18 };

typedef struct Feedback {
  _Atomic uint64_t cases, edges;
  uint8_t edges_seen[FEEDBACK_SLOTS], outcomes_seen[FEEDBACK_SLOTS];
} Feedback;

// Maps the folder's file, which is hidden, making it if need be. NULL on failure.
Feedback *feedback_map(const char *folder);
void feedback_unmap(Feedback *feedback);

// Each says whether this is the first time.
bool feedback_note_edge(Feedback *feedback, uint64_t edge);
bool feedback_note_outcome(Feedback *feedback, uint64_t hash);
