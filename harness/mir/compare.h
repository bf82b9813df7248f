// Finds the first place where two MIR trees differ.
#pragma once

#include "impl/mir/tree.h"

typedef enum {
  COMPARE_EXACTLY,
  COMPARE_WITH_LLVM, // the left tree is ours, as written, and the right is what LLVM made of it
} MirComparison;

typedef struct MirDifference {
  const MirTree *trees[2];
  const MirNode *nodes[2];                 // one is NULL if its tree has nothing there
  VEC(const MirNode *) around;             // the ancestors in the left tree, innermost first
  bool unsure_constants, unsure_mnemonics; // set even if the trees agree: spelt unlike LLVM's own
} MirDifference;

bool mir_trees_differ(Arena *arena, MirComparison how, const MirTree *left, const MirTree *right,
                      MirDifference *difference);
