// The bytes and relocations of a span, free of where the span happens to lie.
#pragma once

#include "harness/asm/branch.h"
#include "harness/asm/layout.h"

typedef struct Piece {
  const Layout *layout;
  Span span;
  const uint8_t *bytes; // with relocated fields zeroed; NULL in a section without contents
  size_t size;
  const Relocation *relocations; // their offsets count from the start of the section
  size_t relocation_count;
} Piece;

Piece piece_of(const Layout *layout, Span span);

// The same piece read as code: each PC-relative field that the assembler filled in becomes the
// relocation that would fill it in.
Piece piece_lifted(Arena *arena, Piece piece, const Mode *mode);

static inline const ObjectSection *piece_section(const Piece *piece) {
  return &piece->layout->object.sections.items[piece->span.section];
}

static inline Flow piece_flow(const Piece *piece, const Mode *mode, size_t at) {
  return flow_of(mode, piece->layout->object.big_endian, piece->bytes + at, piece->size - at);
}

// Whether the relocation is the high half of an address whose low half is not in the piece.
bool piece_lacks_low_half(const Piece *piece, const Relocation *relocation);

// The constant that a li.s or li.d loads from memory.
typedef struct Literal {
  Place place;
  Str bytes; // NULL if the statement is another, or loads nothing
} Literal;

Literal piece_literal(const Piece *piece, const Statement *statement);

// Where a relocation without a symbol points.
Place relocation_place(const Relocation *relocation);

// `statement` is the one that the pieces came from, or NO_STATEMENT.
Match pieces_match(const Piece *a, const Piece *b, int64_t statement);
Match targets_match(const Piece *a, const Relocation *in_a, const Piece *b, const Relocation *in_b,
                    int64_t statement);
