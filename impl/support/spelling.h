// "Did you mean" suggestions.
#pragma once

#include "impl/support/str.h"

// Suggestion suggestion = {.word = unknown}; then offer it every known name.
typedef struct Suggestion {
  Str word;
  Str best; // empty while no name is close enough
  size_t distance;
} Suggestion;

// Keeps `name` if it is at most two edits from the word, and closer than any before it.
void suggestion_offer(Suggestion *suggestion, Str name);
