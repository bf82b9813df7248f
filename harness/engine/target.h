// What a campaign and the fuzz target inside its engine agree on (workers/target.c).
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum { LONGEST_ENGINE_INPUT = 16 * 1024, FEEDBACK_SLOTS = 1 << 18 };

// The language to fuzz. Without it, the target takes what follows "fuzz-" in its own name.
#define TARGET_LANGUAGE_VARIABLE "DIFFTEST_LANGUAGE"
// If set, the target is differential. It holds the tool options, one word on each line.
#define TARGET_TOOLS_VARIABLE "DIFFTEST_TOOLS"
// If set, a folder with TARGET_FEEDBACK_FILE in it. Each input that shows something new goes there.
#define TARGET_INBOX_VARIABLE "DIFFTEST_INBOX"
#define TARGET_FEEDBACK_FILE ".feedback"

// Mapped by the campaign and by all its targets.
typedef struct Feedback {
  _Atomic uint64_t cases, edges;
  uint8_t edges_seen[FEEDBACK_SLOTS], outcomes_seen[FEEDBACK_SLOTS];
} Feedback;

// Maps the folder's file, making it if need be. NULL on failure.
Feedback *feedback_map(const char *inbox);
void feedback_unmap(Feedback *feedback);
