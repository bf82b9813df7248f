// Names for why code differs that are the same wherever one fault shows.
#pragma once

#include "harness/asm/piece.h"
#include "harness/asm/trial.h"

// A cause if the relocations of statement `number` differ, whatever its bytes do; else NULL.
const char *relocation_difference(Arena *arena, const Piece *a, const Piece *b, int64_t number);

// Whether the code differs only in the lowest bits of the fields that hold FPU registers.
bool rounds_odd_register(const Statement *statement, const Piece *a, const Piece *b);

// Whether the statement branches to a number, which is an address to some tools and a distance to
// others. The pieces are lifted.
bool branches_to_a_number(const Statement *statement, const Piece *a, const Piece *b);

// For lifted pieces of code, and what running them showed.
const char *code_difference(Arena *arena, const Piece *a, const Piece *b, size_t number,
                            const Trial *trial);

// Whether one piece is the statement's expansion for PIC, and the other is not.
bool is_pic_in_only_one(const Statement *statement, const Piece *a, const Piece *b);

#define PIC_IN_SOME "PIC expansion in only some tools"
#define REGISTER_AS_SYMBOL "register name read as a symbol"
