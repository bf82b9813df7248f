// LLVM's Machine IR: text to tree, and back.
#pragma once

#include "impl/mir/tree.h"
#include "impl/mir/vocabulary.h"
#include "impl/support/diagnostic.h"

enum {
  MIR_NESTING_LIMIT = 64,            // of YAML collections
  MIR_LOCATION_NESTING_LIMIT = 1000, // of inline locations, which follow inlining
  MIR_DIGIT_LIMIT = 4096,            // of a typed immediate
};

// In the messages for a number that does not fit its field.
#define MIR_UNSIGNED "a number without a sign"
#define MIR_OUT_OF_RANGE "this number is out of range"

typedef enum {
  MIR_ACCEPTED,
  MIR_REJECTED,
  MIR_PAST_LIMIT, // refused for its size or nesting: it may be valid
} MirStatus;

// Fills the empty `tree`, which points into `source` and is usable only if the text is accepted.
// Stops at the first error. Without a vocabulary, any opcode, register, class or flag is taken.
MirStatus mir_parse(const Source *source, const MirVocabulary *vocabulary, MirTree *tree,
                    Diagnostics *diagnostics);

// Prints a tree from mir_parse(), leaving out the fields that have their default values.
void mir_print(const MirTree *tree, Buffer *out);
