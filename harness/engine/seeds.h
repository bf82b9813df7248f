// What an engine starts from.
#pragma once

#include "harness/engine/mutator.h"

// Writes FOLDER/seeds/ and FOLDER/dictionary. The seeds are the stored ones and the language's
// cases in `corpus`, which may be NULL, or for want of those, generated ones. Returns 0 or an errno
// value.
int seeds_write(Arena *arena, const Session *session, const CaseOptions *fixed, Rng *rng,
                const char *corpus, const char *folder);

// A seed's file is named by its contents.
const char *seed_name(Arena *arena, const Language *language, Str text);
