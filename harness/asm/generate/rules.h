// Writes text from the rules in the *.grammar files beside this one. docs/generator.md has their
// notation.
#pragma once

#include "harness/asm/generate/draft.h"

// A rule that is written in C.
typedef struct Writer {
  const char *name;
  void (*write)(Draft *draft);
} Writer;

// Gives the draft the files' rules and these.
void rules_load(Draft *draft, const Writer *writers, size_t count);

// Appends `pattern`, which is in the notation of a choice.
void rules_write(Draft *draft, const char *pattern);

// Replaces the end of the body, from `start`, by one of the rule's choices, where it is <it>.
void rules_respell(Draft *draft, const char *rule, size_t start);
