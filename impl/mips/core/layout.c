// Gives every fragment an address, in passes, until no size that depends on an address changes.
#include "impl/mips/core/state.h"

// From this pass on sizes may only grow, so that two tails cannot keep undoing each other.
enum { FIRST_ONE_WAY_PASS = 24 };

static uint64_t variant_size(Assembler *as, const Section *section, uint32_t index,
                             uint64_t address, unsigned pass) {
  // The target may evaluate symbols, which can move the fragments.
  Variant variant = fragment_at(as, index)->variant;
  unsigned form = target_choose_form(as, section, &variant, address, pass == 0);
  if (pass >= FIRST_ONE_WAY_PASS && form < variant.form)
    form = variant.form;
  fragment_at(as, index)->variant.form = (uint8_t)form;
  return variant.sizes[form];
}

bool tail_operand(Assembler *as, const Section *section, const Fragment *fragment,
                  int64_t *number) {
  bool is_address = fragment->kind == TAIL_ORG;
  Value value = value_resolve(as, fragment->tail.value);
  *number = value.addend;
  if (!value.symbol)
    return true;
  *number = (int64_t)((uint64_t)value.addend + symbol_address(as, value.symbol));
  return is_address && value.symbol->kind == SYMBOL_LABEL && value.symbol->section == section;
}

size_t tail_encode(const Assembler *as, TailKind kind, int64_t number, size_t least,
                   uint8_t *bytes) {
  if (kind == TAIL_ADVANCE)
    return advance_encode(bytes, (uint32_t)number, as->format.big_endian);
  return leb128_encode(bytes, kind == TAIL_SLEB ? (Wide)number : (uint64_t)number,
                       kind == TAIL_SLEB, least);
}

static uint64_t tail_size(Assembler *as, const Section *section, Fragment *fragment,
                          uint64_t address, unsigned pass) {
  Tail *tail = &fragment->tail;
  if (fragment->kind == TAIL_NONE)
    return 0;
  if (fragment->kind == TAIL_ALIGN) {
    uint64_t gap = -address & ((1ULL << tail->power) - 1);
    return tail->value.addend && gap > (uint64_t)tail->value.addend ? 0 : gap;
  }
  int64_t number;
  as->core->measured_table = false;
  if ((pass == 0 && tail->value.symbol) || !tail_operand(as, section, fragment, &number))
    number = 0;
  else if (section->describes_code && fragment->kind != TAIL_ORG && !as->core->measured_table)
    tail->value = constant(number); // it only measures code, which no longer moves
  uint64_t size;
  if (fragment->kind == TAIL_FILL)
    return number < 0                                                            ? 0
           : __builtin_mul_overflow((uint64_t)number, tail->pattern.size, &size) ? INT64_MAX
                                                                                 : size;
  if (fragment->kind == TAIL_ORG)
    return number > (int64_t)address ? (uint64_t)number - address : 0;
  uint8_t bytes[LEB128_LONGEST];
  return tail_encode(as, fragment->kind, number,
                     pass >= FIRST_ONE_WAY_PASS ? fragment->tail_size : 1, bytes);
}

// Says whether anything moved.
static bool place_section(Assembler *as, Section *section, unsigned pass) {
  uint64_t address = 0, largest = as->format.elf64 ? INT64_MAX / 2 : UINT32_MAX;
  bool moved = false;
  for (Subsection *subsection = section->lowest; subsection; subsection = subsection->next) {
    fragment_at(as, subsection->fragment)->end = (uint32_t)subsection->bytes.count;
    for (uint32_t index = subsection->first_fragment; index;) {
      Fragment *fragment = fragment_at(as, index);
      fragment->address = address;
      address += fragment->end - fragment->start;
      uint64_t size = fragment->kind == TAIL_VARIANT
                          ? variant_size(as, section, index, address, pass)
                          : tail_size(as, section, fragment, address, pass);
      fragment = fragment_at(as, index);
      // Too large a section is reported once its size is final.
      size = size > largest ? largest + 1 : size;
      moved |= size != fragment->tail_size;
      fragment->tail_size = size;
      address = address > largest ? address : address + size;
      index = fragment->next;
    }
  }
  section->size = address;
  as->core->epoch++;
  return moved;
}

static void relax(Assembler *as, bool tables) {
  for (unsigned pass = 1;; pass++) {
    const Section *moved = NULL;
    VEC_FOR (entry, &as->sections)
      if ((*entry)->movable && (*entry)->describes_code == tables &&
          place_section(as, *entry, pass))
        moved = *entry;
    if (!moved)
      return;
    if (pass == LIMIT_LAYOUT_PASSES)
      fatal(as, "the size of '%s' depends on itself, and has not settled after %d passes",
            moved->name, LIMIT_LAYOUT_PASSES);
  }
}

void layout_code(Assembler *as) {
  as->core->phase = PHASE_LAYOUT;
  VEC_FOR (entry, &as->sections)
    place_section(as, *entry, 0);
  relax(as, false);
}

// The padding at the end is a fragment like any other.
static void pad_section(Assembler *as, Section *section) {
  enum { LARGEST_DATA_PADDING = 4 };
  unsigned power = as->options->no_pad_sections ? 0 : section->alignment;
  if (!(section->flags & SHF_EXECINSTR) && power > LARGEST_DATA_PADDING)
    power = LARGEST_DATA_PADDING;
  if (section->flags & (SHF_MERGE | SHF_STRINGS) && section->entry_size &&
      (unsigned)__builtin_ctzll(section->entry_size) > power)
    power = (unsigned)__builtin_ctzll(section->entry_size);
  uint64_t gap = -section->size & ((1ULL << power) - 1);
  if (!gap)
    return;
  for (as->current = section->lowest; as->current->next;)
    as->current = as->current->next;
  as->code_mode = section->code_mode;
  uint32_t last = as->current->fragment;
  emit_tail(as, TAIL_ALIGN, (Tail){.power = (uint8_t)power});
  section->size += fragment_at(as, last)->tail_size = gap;
  Fragment *end = fragment_at(as, as->current->fragment);
  end->end = end->start;
  end->address = section->size;
}

// Tables only ever go to the end of subsection 0.
static bool has_grown(const Assembler *as, const Section *section) {
  return fragment_at(as, section->first.fragment)->end != section->first.bytes.count;
}

void layout_tables(Assembler *as) {
  // Tables have been added since, to new sections or at the ends of old ones.
  if (as->core->lines || as->core->frames) {
    VEC_FOR (entry, &as->sections)
      if ((!((*entry)->flags & SHF_EXECINSTR) || has_grown(as, *entry)) &&
          !((*entry)->movable && (*entry)->describes_code))
        place_section(as, *entry, FIRST_ONE_WAY_PASS);
  }
  relax(as, true);
  VEC_FOR (entry, &as->sections)
    pad_section(as, *entry);
  as->core->phase = PHASE_FINAL;
}
