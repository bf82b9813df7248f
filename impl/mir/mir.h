// LLVM's Machine IR: text to tree, and back.
#pragma once

#include "impl/mir/tree.h"
#include "impl/mir/vocabulary.h"
#include "impl/support/diagnostic.h"

enum {
  MIR_NESTING_LIMIT = 64,           // of YAML collections, and of inline locations
  MIR_INTEGER_BITS_LIMIT = 1 << 16, // of a typed immediate's digits
};

typedef enum {
  MIR_ACCEPTED,
  MIR_REJECTED,
  MIR_PAST_LIMIT, // refused for its size or nesting, or for an alias: it may be valid
} MirStatus;

// Fills the empty `tree`, which points into `source` and is usable only if the text is accepted.
// Stops at the first error. Without a vocabulary, any opcode, register, class or flag is taken.
MirStatus mir_parse(const Source *source, const MirVocabulary *vocabulary, MirTree *tree,
                    Diagnostics *diagnostics);

// Prints a tree from mir_parse(), leaving out the fields that have their default values.
void mir_print(const MirTree *tree, Buffer *out);
