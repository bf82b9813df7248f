// Words for MIR findings: causes that group them, and details that explain them.
#pragma once

#include "harness/mir/compare.h"
#include "oracles/mir/reading.h"

// A message without the names and numbers that vary from case to case.
const char *mir_gist(Arena *arena, Str message);

// The gist of LLVM's error in `text`, with the kind of token that it did not expect.
const char *mir_error_cause(Arena *arena, const MirMessage *error, Str text);

// The rest of the line from the place of LLVM's error.
Str mir_text_at(const MirMessage *error, Str text);

// Empty if there is no such line.
Str mir_line(Str text, uint32_t number);

// "memory alignment", "instruction flag nsw", ...
const char *mir_difference_cause(Arena *arena, const MirDifference *difference);
// function[f]/block[2]/instruction[0]/operand[1]
const char *mir_difference_path(Arena *arena, const MirDifference *difference);
// One side's node and the start of its descendants, a line each.
Str mir_difference_side(Arena *arena, const MirDifference *difference, size_t side);
// Follows the path in a tree that has locations, as far as it goes.
Location mir_difference_location(const MirDifference *difference, const MirTree *located);
// The instruction's, or NULL outside any.
const char *mir_difference_opcode(Arena *arena, const MirDifference *difference);
