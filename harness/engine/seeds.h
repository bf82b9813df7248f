// What an engine starts from.
#pragma once

#include "harness/engine/mutator.h"

// Writes FOLDER/seeds/, with the stored seeds, the language's cases in `corpus` (which may be NULL)
// and generated ones, and FOLDER/dictionary with their words. Returns 0 or an errno value.
int seeds_write(Arena *arena, const Language *language, const Tools *tools, Rng *rng,
                const char *corpus, const char *folder);
