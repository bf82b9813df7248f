// Parts of an operand that one tool's code or data has lost, and another's shows could be kept.
#pragma once

#include "harness/asm/piece.h"

typedef bool Loss(const Statement *statement, const Piece *piece, const Piece *other);

Loss piece_loses_symbol, piece_loses_addend;

// A cause, a summary and the evidence.
#define LOST_SYMBOL                                                                    \
  "symbol lost", "The statement names a symbol, but the output does not refer to it.", \
      "Only the linker knows that symbol's address, so there must be a relocation against it."
#define LOST_ADDEND                                                                           \
  "addend lost", "The relocation has lost the number that the statement adds to its symbol.", \
      "Neither the relocation nor its field holds it."
