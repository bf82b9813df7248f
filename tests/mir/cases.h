// The cases of instructions.cases and fields.cases, as whole MIR files, and a way to parse them.
#pragma once

#include "impl/mir/mir.h"

// A line `ok INPUT` must print as it is, and `ok INPUT => TEXT` must print TEXT. `tree INPUT =>
// TEXT` must have TEXT in its outline, and `bad INPUT => TEXT` in its error. `\n` is a newline.
typedef struct Case {
  Str line, verb, expected, file;
} Case;

typedef VEC(Case) Cases;

typedef struct Parsed {
  MirStatus status;
  MirTree tree;
  Diagnostic error;
} Parsed;

Cases read_cases(Arena *arena);
const MirVocabulary *read_toy_vocabulary(Arena *arena);
Parsed parse_text(Arena *arena, Str text, const MirVocabulary *vocabulary);
Str print_tree(const MirTree *tree);
// KIND VALUE [FLAGS](CHILDREN)
Str outline_tree(const MirTree *tree);
