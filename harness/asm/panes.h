// Each tool's bytes and disassembly, for showing side by side.
#pragma once

#include "harness/asm/comparison.h"

// A statement, or a branch and the statement in its delay slot.
typedef struct Unit {
  size_t first, last;
} Unit;

Piece unit_piece(const Layout *layout, Unit unit);

// Whether the statement's bytes are instructions.
bool holds_code(const Statement *statement, const Piece *piece);

// False once a signature has been shown often enough, and when not explaining.
bool wants_panes(Comparison *comparison, const Finding *finding);

// `mode` is NULL for data.
void add_piece_pane(Comparison *comparison, Finding *finding, ToolSet tools, Piece piece,
                    const Mode *mode);
void add_unit_pane(Comparison *comparison, Finding *finding, ToolSet tools, Unit unit);
// A pane for each group, if the finding wants them.
void add_unit_panes(Comparison *comparison, Finding *finding, const Split *split, Unit unit);
