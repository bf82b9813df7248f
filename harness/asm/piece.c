// Cuts pieces out of an object, and compares them.
#include "harness/asm/piece.h"

static size_t first_relocation_from(const Relocations *relocations, uint64_t offset) {
  size_t low = 0, high = relocations->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (relocations->items[middle].offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Piece piece_of(const Layout *layout, Span span) {
  Piece piece = {layout, span, .size = span.end - span.start};
  const ObjectSection *section = piece_section(&piece);
  piece.bytes = section->bytes ? section->bytes + span.start : NULL;
  const Relocations *all = &section->relocations;
  size_t first = first_relocation_from(all, span.start), end = first;
  while (end < all->count && all->items[end].offset < span.end)
    end++;
  piece.relocation_count = end - first;
  piece.relocations = end > first ? all->items + first : NULL;
  return piece;
}

static Relocation lift_field(const Piece *piece, uint8_t *unit, uint64_t offset, uint32_t number) {
  const RelocationType *type = relocation_type(number);
  bool big_endian = piece->layout->object.big_endian;
  uint64_t field = relocation_read_field(type, unit, big_endian);
  relocation_write_field(type, unit, big_endian, 0);
  uint64_t base = number == RELOC_PC18_S3 ? offset & ~7ULL : offset;
  return (Relocation){.offset = offset,
                      .addend = (int64_t)base + sign_extend(field, type->bits) * (1 << type->shift),
                      .section = piece->span.section,
                      .type = number,
                      .addend_bits = 64};
}

Piece piece_lifted(Arena *arena, Piece piece, const Mode *mode) {
  uint8_t *bytes = NULL;
  Relocations merged = {0};
  size_t taken = 0, seen = 0;
  Flow flow;
  for (size_t at = 0; piece.bytes && (flow = piece_flow(&piece, mode, at)).size; at += flow.size) {
    uint64_t offset = piece.span.start + at;
    while (seen < piece.relocation_count && piece.relocations[seen].offset < offset)
      seen++;
    if (!flow.relocation ||
        (seen < piece.relocation_count && piece.relocations[seen].offset == offset))
      continue;
    if (!bytes)
      bytes = arena_copy(arena, piece.bytes, piece.size);
    for (; taken < seen; taken++)
      VEC_PUSH(arena, &merged, piece.relocations[taken]);
    VEC_PUSH(arena, &merged, lift_field(&piece, bytes + at, offset, flow.relocation));
  }
  if (!bytes)
    return piece;
  for (; taken < piece.relocation_count; taken++)
    VEC_PUSH(arena, &merged, piece.relocations[taken]);
  return (Piece){piece.layout, piece.span, bytes, piece.size, merged.items, merged.count};
}

Place relocation_place(const Relocation *relocation) {
  return (Place){relocation->section,
                 (uint64_t)relocation->addend + relocation_type(relocation->type)->pc_bias};
}

Literal piece_literal(const Piece *piece, const Statement *statement) {
  Literal literal = {0};
  if (!str_starts_with(statement->word, STR("li.")))
    return literal;
  const Object *object = &piece->layout->object;
  for (size_t i = 0; i < piece->relocation_count; i++) {
    const Relocation *relocation = &piece->relocations[i];
    if (relocation->symbol || relocation->section >= object->sections.count ||
        relocation_type(relocation->type)->transfers)
      continue;
    // The first has the whole address, but of either word: a low half may point before it.
    int64_t before = sign_extend((uint64_t)relocation->addend - literal.place.offset, 16);
    if (!literal.place.section)
      literal.place = relocation_place(relocation);
    else if (before < 0)
      literal.place.offset += (uint64_t)before;
  }
  const ObjectSection *section = &object->sections.items[literal.place.section];
  size_t size = str_is(statement->word, "li.s") ? 4 : 8;
  if (literal.place.section && section->bytes && section->size >= size &&
      literal.place.offset <= section->size - size)
    literal.bytes = (Str){(const char *)section->bytes + literal.place.offset, size};
  return literal;
}

static bool lies_inside(const Piece *piece, Place place) {
  return place.section == piece->span.section && place.offset > piece->span.start &&
         place.offset < piece->span.end;
}

bool piece_lacks_low_half(const Piece *piece, const Relocation *relocation) {
  for (size_t i = 0; i < piece->relocation_count; i++)
    if (piece->relocations[i].type == relocation_type(relocation->type)->low_half)
      return false;
  return relocation->is_high_half;
}

// Without a low half of its own, only the high half of an addend is known.
static Match high_halves_match(const Piece *a, const Relocation *in_a, const Piece *b,
                               const Relocation *in_b) {
  bool same_half =
      (uint16_t)((in_a->addend + 0x8000) >> 16) == (uint16_t)((in_b->addend + 0x8000) >> 16);
  if (in_a->symbol ? !str_equal(in_a->symbol->name, in_b->symbol->name)
                   : !same_section(a->layout, in_a->section, b->layout, in_b->section))
    return MATCH_DIFFERENT;
  return same_half ? MATCH_SAME : a->layout->program->is_batch ? MATCH_UNKNOWN : MATCH_DIFFERENT;
}

Match targets_match(const Piece *a, const Relocation *in_a, const Piece *b, const Relocation *in_b,
                    int64_t statement) {
  unsigned bits = in_a->addend_bits < in_b->addend_bits ? in_a->addend_bits : in_b->addend_bits;
  if (!in_a->symbol != !in_b->symbol)
    return MATCH_DIFFERENT;
  // In a batch, a lone high half pairs with whatever low half another case has.
  if (a->layout->program->is_batch ? piece_lacks_low_half(a, in_a)
                                   : in_a->unpaired && in_b->unpaired)
    return high_halves_match(a, in_a, b, in_b);
  if (in_a->unpaired != in_b->unpaired)
    return MATCH_DIFFERENT;
  if (in_a->symbol) {
    bool is_same = str_equal(in_a->symbol->name, in_b->symbol->name) &&
                   !sign_extend((uint64_t)in_a->addend - (uint64_t)in_b->addend, bits);
    return is_same ? MATCH_SAME : MATCH_DIFFERENT;
  }
  Place place_a = relocation_place(in_a), place_b = relocation_place(in_b);
  if (a->size == b->size && lies_inside(a, place_a) && lies_inside(b, place_b))
    return place_a.offset - a->span.start == place_b.offset - b->span.start ? MATCH_SAME
                                                                            : MATCH_DIFFERENT;
  return same_place(a->layout, place_a, b->layout, place_b, bits, statement);
}

Match pieces_match(const Piece *a, const Piece *b, int64_t statement) {
  if (a->size != b->size || a->relocation_count != b->relocation_count)
    return MATCH_DIFFERENT;
  // A section that has contents in only one object is reported as such.
  if (a->bytes && b->bytes && memcmp(a->bytes, b->bytes, a->size) != 0)
    return MATCH_DIFFERENT;
  Literal literal_a = {0}, literal_b = {0};
  if (a->relocation_count && statement != NO_STATEMENT) {
    literal_a = piece_literal(a, &a->layout->program->statements.items[statement]);
    literal_b = piece_literal(b, &a->layout->program->statements.items[statement]);
    if (!str_equal(literal_a.bytes, literal_b.bytes))
      return MATCH_DIFFERENT;
  }
  Match worst = MATCH_SAME;
  for (size_t i = 0; i < a->relocation_count && worst != MATCH_DIFFERENT; i++) {
    const Relocation *in_a = &a->relocations[i], *in_b = &b->relocations[i];
    if (in_a->type != in_b->type || in_a->offset - a->span.start != in_b->offset - b->span.start)
      return MATCH_DIFFERENT;
    bool same_literal = literal_a.bytes.data && in_a->section == literal_a.place.section &&
                        in_b->section == literal_b.place.section &&
                        equal_in(in_a->addend_bits, in_a->addend - literal_a.place.offset,
                                 in_b->addend - literal_b.place.offset);
    Match match = same_literal ? MATCH_SAME : targets_match(a, in_a, b, in_b, statement);
    worst = match > worst ? match : worst;
  }
  return worst;
}
