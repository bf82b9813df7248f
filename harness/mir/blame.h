// Two parsers make no majority, but LLVM's own printer can testify against its parser.
#pragma once

#include "harness/mir/trial.h"

typedef enum {
  TESTIMONY_NONE, // LLVM prints nothing that can be read
  TESTIMONY_OPEN,
  TESTIMONY_AGAINST_LLVM,
} MirTestimony;

// On a difference with that cause between our tree and `theirs`. It is against LLVM if both parsers
// agree on what LLVM prints, and LLVM reads what ours prints as it read the original: each then
// printed what it read, and LLVM's is not what was written.
MirTestimony mir_testify_on_difference(Arena *arena, const MirTrial *trial, const MirTree *theirs,
                                       const char *cause);

// The number that ours found out of range, if LLVM took it and then printed no such number.
Str mir_altered_number(const Diagnostic *objection, Str text, Str printed);
