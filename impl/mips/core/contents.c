// After layout: moves each section's bytes to their addresses, writes the tails, and resolves the
// fixups for the target.
#include "impl/mips/core/state.h"

// Bytes that move as one.
typedef struct Piece {
  uint32_t from, to, size;
} Piece;

typedef VEC(Piece) Pieces;

static void add_piece(Assembler *as, Pieces *later, uint8_t *bytes, Piece piece) {
  // Those that move down are safe in rising order, and those that move up in falling order.
  if (piece.to < piece.from)
    memmove(bytes + piece.to, bytes + piece.from, piece.size);
  else if (piece.to > piece.from && piece.size)
    VEC_PUSH(as->arena, later, piece);
}

// Works in the lowest subsection's buffer, so that a large section is never held twice.
static void gather_bytes(Assembler *as, Section *section) {
  Buffer *buffer = &section->lowest->bytes;
  size_t lowest_size = buffer->count;
  for (const Subsection *other = section->lowest->next; other; other = other->next)
    buffer_add(buffer, buffer_str(&other->bytes));
  if (section->size > buffer->count)
    buffer_extend(buffer, section->size - buffer->count);
  uint8_t *bytes = section->contents = (uint8_t *)buffer->items;
  Pieces later = {0};
  uint32_t base = 0;
  for (const Subsection *subsection = section->lowest; subsection; subsection = subsection->next) {
    for (uint32_t index = subsection->first_fragment; index;) {
      const Fragment *fragment = fragment_at(as, index);
      Piece fixed = {base + fragment->start, (uint32_t)fragment->address,
                     fragment->end - fragment->start};
      add_piece(as, &later, bytes, fixed);
      if (fragment->kind == TAIL_VARIANT)
        add_piece(as, &later, bytes,
                  (Piece){base + fragment->end + variant_skipped(&fragment->variant),
                          fixed.to + fixed.size, (uint32_t)fragment->tail_size});
      index = fragment->next;
    }
    base += (uint32_t)(subsection == section->lowest ? lowest_size : subsection->bytes.count);
  }
  for (size_t i = later.count; i-- > 0;)
    memmove(bytes + later.items[i].to, bytes + later.items[i].from, later.items[i].size);
  arena_release(as->arena, later.items, later.capacity * sizeof(Piece));
}

static void write_tail(Assembler *as, Section *section, const Fragment *fragment) {
  const Tail *tail = &fragment->tail;
  uint64_t address = fragment->address + fragment->end - fragment->start;
  int64_t number = 0;
  if (fragment->kind != TAIL_ALIGN && !tail_operand(as, section, fragment, &number))
    value_explain(as, tail->value, tail->location,
                  fragment->kind == TAIL_ORG ? "an offset in this section" : "a constant");
  else if (fragment->kind == TAIL_ORG && number < (int64_t)address)
    report(as, SEVERITY_ERROR, tail->location, "cannot move back from offset %llu to %lld",
           (unsigned long long)address, (long long)number);
  else if (fragment->kind == TAIL_FILL && number < 0)
    report(as, SEVERITY_WARNING, tail->location, "the count is negative, so nothing is added");
  else if (fragment->kind == TAIL_ALIGN && tail->pattern.size &&
           fragment->tail_size % tail->pattern.size)
    report(as, SEVERITY_ERROR, tail->location,
           "%llu bytes of padding cannot be made of items of %u",
           (unsigned long long)fragment->tail_size, tail->pattern.size);
  if (!section->contents || !fragment->tail_size)
    return;
  uint8_t *bytes = section->contents + address;
  if (fragment->kind == TAIL_ULEB || fragment->kind == TAIL_SLEB ||
      fragment->kind == TAIL_ADVANCE) {
    uint8_t encoded[LEB128_LONGEST] = {0};
    tail_encode(as, fragment->kind, number, fragment->tail_size, encoded);
    memcpy(bytes, encoded, fragment->tail_size);
  } else if (!tail->pattern.size && section->flags & SHF_EXECINSTR) {
    target_pad_code(as, bytes, fragment->tail_size, tail->code_mode);
  } else {
    pattern_write(tail->pattern, bytes, fragment->tail_size);
  }
}

static void write_tails(Assembler *as, Section *section) {
  for (const Subsection *subsection = section->lowest; subsection; subsection = subsection->next)
    for (uint32_t index = subsection->first_fragment; index; index = fragment_at(as, index)->next) {
      const Fragment *fragment = fragment_at(as, index);
      if (fragment->kind != TAIL_NONE && fragment->kind != TAIL_VARIANT)
        write_tail(as, section, fragment);
    }
}

static bool in_dropped_form(const Assembler *as, Place place) {
  const Fragment *fragment = fragment_at(as, place.fragment);
  return fragment->kind == TAIL_VARIANT && place.offset >= fragment->end &&
         place.offset - fragment->end - variant_skipped(&fragment->variant) >= fragment->tail_size;
}

static void write_datum(Assembler *as, Section *section, const Fixup *fixup) {
  size_t size = (size_t)1 << (fixup->types[0] - FIXUP_DATA8);
  if (!fits_in_bytes(fixup->value.addend, size))
    report(as, SEVERITY_ERROR, fixup->location, "the value %lld does not fit in %zu byte%s",
           (long long)fixup->value.addend, size, size > 1 ? "s" : "");
  store_integer(section->contents + fixup->place.offset, (uint64_t)fixup->value.addend, size,
                as->format.big_endian);
}

// Says whether the target still has to see the fixup.
static bool resolve_fixup(Assembler *as, Section *section, Fixup *fixup) {
  const Symbol *symbol = fixup->value.symbol;
  bool is_datum = fixup->types[0] >= FIXUP_DATA8 && fixup->types[0] <= FIXUP_DATA64;
  if (symbol && is_undefined(symbol) && symbol->flags & SYMBOL_NUMBERED &&
      symbol->location != fixup->location)
    report(as, SEVERITY_ERROR, fixup->location, "this numbered label is never defined");
  if (symbol && (symbol->kind == SYMBOL_LABEL || symbol->kind == SYMBOL_UNDEFINED))
    return true;
  // The linker may replace a constant that other objects can see.
  if (symbol && symbol->kind == SYMBOL_CONSTANT && (symbol->binding != STB_LOCAL || !is_datum))
    return true;
  Term term;
  if (!value_evaluate(as, fixup->value, &term) ||
      (term.minus && (term.minus->kind != SYMBOL_LABEL || term.minus->section != section))) {
    value_explain(as, fixup->value, fixup->location,
                  "a constant, a symbol plus a constant, or a distance from this section");
    return false;
  }
  fixup->value = (Value){term.plus, term.addend};
  if (term.minus) {
    fixup->flags |= FIXUP_PC_RELATIVE;
    fixup->value.addend =
        (int64_t)((uint64_t)term.addend + fixup->place.offset - symbol_address(as, term.minus));
    return true;
  }
  if (term.plus || !is_datum)
    return true;
  write_datum(as, section, fixup);
  return false;
}

static void gather_fixups(Assembler *as, Section *section) {
  Fixups *fixups = &section->fixups;
  *fixups = section->lowest->fixups;
  for (const Subsection *other = section->lowest->next; other; other = other->next)
    VEC_FOR (fixup, &other->fixups)
      VEC_PUSH(as->arena, fixups, *fixup);
  size_t kept = 0;
  VEC_FOR (fixup, fixups) {
    if (in_dropped_form(as, fixup->place))
      continue;
    fixup->place.offset = (uint32_t)place_address(as, fixup->place);
    if (resolve_fixup(as, section, fixup))
      fixups->items[kept++] = *fixup;
  }
  fixups->count = kept;
}

static void check_empty(Assembler *as, const Section *section) {
  for (const Subsection *subsection = section->lowest; subsection; subsection = subsection->next) {
    bool empty = !subsection->fixups.count;
    VEC_FOR (byte, &subsection->bytes)
      empty &= !*byte;
    if (!empty) {
      report(as, SEVERITY_ERROR, section->symbol->location,
             "'%s' takes no space in the file, so it can only hold zeros", section->name);
      return;
    }
  }
}

static void add_explicit_relocation(Assembler *as, const ExplicitRelocation *relocation) {
  Fixup fixup = relocation->fixup;
  Value offset = value_resolve(as, relocation->offset);
  if (offset.symbol && offset.symbol->kind != SYMBOL_LABEL) {
    value_explain(as, offset, fixup.location, "a label or an offset");
    return;
  }
  Section *section = offset.symbol ? offset.symbol->section : relocation->section;
  uint64_t address =
      (uint64_t)offset.addend + (offset.symbol ? symbol_address(as, offset.symbol) : 0);
  fixup.place.offset = (uint32_t)address;
  if (address > section->size || section->type == SHT_NOBITS)
    report(as, SEVERITY_ERROR, fixup.location, "this offset is outside the contents of '%s'",
           section->name);
  else if (resolve_fixup(as, section, &fixup))
    VEC_PUSH(as->arena, &section->fixups, fixup);
}

static void check_size(Assembler *as, const Section *section) {
  as->location = section->symbol->location;
  if (section->type != SHT_NOBITS)
    charge_output(as, 1, section->size);
  else if (section->size > (as->format.elf64 ? INT64_MAX / 2 : UINT32_MAX))
    fatal(as, "'%s' is larger than the address space", section->name);
}

static void check_header(Assembler *as, const Section *section) {
  Location location = section->symbol->location;
  uint32_t type = section->type;
  if (section->linked && is_undefined(section->linked))
    report(as, SEVERITY_ERROR, location, "'%s' is linked to '%s', which is not defined",
           section->name, section->linked->name);
  if (type == SHT_SYMTAB || type == SHT_SYMTAB_SHNDX || type == SHT_REL || type == SHT_RELA ||
      type == SHT_GROUP)
    report(as, SEVERITY_ERROR, location, "only the assembler can make a section of type %u", type);
}

void contents_build(Assembler *as) {
  // Until now only the larger additions were counted.
  as->core->output_left = as->options->work_limit ? as->options->work_limit : LIMIT_OUTPUT;
  VEC_FOR (entry, &as->sections) {
    Section *section = *entry;
    check_size(as, section);
    check_header(as, section);
    if (section->type == SHT_NOBITS) {
      check_empty(as, section);
    } else {
      gather_bytes(as, section);
      gather_fixups(as, section);
    }
    write_tails(as, section);
  }
  VEC_FOR (relocation, &as->core->explicit_relocations)
    add_explicit_relocation(as, relocation);
  VEC_FOR (entry, &as->sections) {
    target_relocate(as, *entry);
    VEC_FOR (fixup, &(*entry)->fixups)
      if (fixup->value.symbol)
        symbol_keep(as, fixup->value.symbol);
  }
}
