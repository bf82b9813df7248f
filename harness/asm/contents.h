// Whether two tools made the same of a statement, after the normalisations that concern bytes.
#pragma once

#include "harness/asm/panes.h"

// One statement's piece from each tool.
typedef struct Pieces {
  Comparison *comparison;
  int64_t number; // NO_STATEMENT for what precedes a section's first statement
  const Statement *statement;
  Piece of[ASSEMBLER_LIMIT];
  ToolSet lost_relocations; // the tools that failed on a .reloc
} Pieces;

// Takes a Pieces.
ToolsMatch statements_match;

bool statement_differs(Comparison *comparison, size_t statement, const Layout *a, const Layout *b);

// Whether the statement measures a distance that differs between the layouts, and by how much.
bool depends_on_layout(const Layout *a, const Layout *b, size_t statement, uint64_t *growth);

// Zeros in data; in code, nops after any odd bytes that no instruction could start at.
bool is_harmless_filler(const Piece *piece, const Mode *mode);

// Why some tools put filler before the statement, if that is the whole difference; else NULL.
const char *reason_for_filler(const Pieces *pieces, const Split *split);

// For a difference that is not one of instructions.
void report_data_difference(const Pieces *pieces, const Split *split);

// Two tools that leave a nop out do not show that it is not needed, so there is no vote.
#define HAZARD_NOPS "hazard nops"
Finding *report_missing_nops(Comparison *comparison, int64_t statement, ToolSet tools);
