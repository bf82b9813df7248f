// The text that a tool is given: a program with a marker before each statement.
#pragma once

#include "harness/asm/assembly.h"

typedef struct Listing {
  Str text;
  uint32_t *first_lines; // of each statement
} Listing;

// Lists the statements from `first` up to `end` that have not failed, and every label and
// condition. `failures` may be NULL.
Listing listing_make(Arena *arena, const Program *program, const Failure *failures, size_t first,
                     size_t end);

// Which of the program's `count` statements has this line.
size_t listing_statement_at(const Listing *listing, size_t count, uint32_t line);
