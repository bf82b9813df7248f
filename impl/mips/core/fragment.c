// Adds to the current subsection: fixed bytes, and the tails that end its fragments.
#include "impl/mips/core/state.h"

static uint32_t add_fragment(Assembler *as, Fragment fragment) {
  uint32_t index = (uint32_t)as->core->fragments.count;
  fragment.run = fragment.run ? fragment.run : index;
  VEC_PUSH(as->arena, &as->core->fragments, fragment);
  return index;
}

uint32_t fragment_chain(Assembler *as) {
  if (!as->core->fragments.count) {
    VEC_RESERVE(as->arena, &as->core->fragments, 16);
    add_fragment(as, (Fragment){0});
  }
  return add_fragment(as, (Fragment){0});
}

// `follower` says where the new fragment stands, if the old one's size is already known.
static void next_fragment(Assembler *as, Fragment follower) {
  Subsection *subsection = as->current;
  follower.start = (uint32_t)subsection->bytes.count;
  uint32_t next = add_fragment(as, follower);
  fragment_at(as, subsection->fragment)->next = next;
  subsection->fragment = next;
  if (!follower.run) {
    subsection->known_alignment = 0;
    subsection->labelled = false;
  }
}

void emit_tail(Assembler *as, TailKind kind, Tail tail) {
  Fragment *fragment = fragment_at(as, as->current->fragment), follower = {0};
  tail.location = as->location;
  tail.code_mode = as->code_mode;
  if (kind == TAIL_FILL && !tail.value.symbol) {
    follower.run = fragment->run;
    follower.address =
        place_address(as, place_here(as)) + (uint64_t)tail.value.addend * tail.pattern.size;
  }
  fragment->kind = kind;
  fragment->tail = tail;
  fragment->end = (uint32_t)as->current->bytes.count;
  as->current->section->movable |= tail.value.symbol != NULL;
  next_fragment(as, follower);
}

void variant_begin(Assembler *as) {
  Fragment *fragment = fragment_at(as, as->current->fragment);
  fragment->end = as->core->form_start = (uint32_t)as->current->bytes.count;
  fragment->variant = (Variant){.location = as->location};
}

void variant_next(Assembler *as) {
  Variant *variant = &fragment_at(as, as->current->fragment)->variant;
  uint32_t here = (uint32_t)as->current->bytes.count;
  variant->sizes[variant->form_count++] = (uint16_t)(here - as->core->form_start);
  as->core->form_start = here;
}

void variant_end(Assembler *as, uint32_t state, Value value) {
  variant_next(as);
  Fragment *fragment = fragment_at(as, as->current->fragment);
  fragment->kind = TAIL_VARIANT;
  fragment->variant.state = state;
  fragment->variant.value = value;
  as->current->section->movable = true;
  next_fragment(as, (Fragment){0});
}

static Place base_place(const Assembler *as, Place place) {
  const Fragment *fragment = fragment_at(as, place.fragment);
  return fragment->kind == TAIL_OFFSET ? fragment->offset.base : place;
}

Place place_plus(Assembler *as, Place place, int64_t addend) {
  if (!addend)
    return place;
  Place base = base_place(as, place);
  uint64_t total = (uint64_t)addend + place_address(as, place) - place_address(as, base);
  return (Place){
      add_fragment(as, (Fragment){.kind = TAIL_OFFSET, .offset = {base, (int64_t)total}}), 0};
}

uint64_t place_address(const Assembler *as, Place place) {
  const Fragment *fragment = fragment_at(as, place.fragment);
  if (fragment->kind == TAIL_OFFSET)
    return place_address(as, fragment->offset.base) + (uint64_t)fragment->offset.addend;
  uint64_t address = fragment->address + place.offset - fragment->start;
  if (fragment->kind == TAIL_VARIANT && place.offset > fragment->end) {
    uint32_t skipped = variant_skipped(&fragment->variant);
    address -= place.offset - fragment->end >= skipped ? skipped : 0;
  }
  return address;
}

bool places_in_one_run(const Assembler *as, Place a, Place b) {
  return fragment_at(as, base_place(as, a).fragment)->run ==
         fragment_at(as, base_place(as, b).fragment)->run;
}

void pattern_write(Pattern pattern, uint8_t *bytes, uint64_t size) {
  if (pattern.size <= 1) {
    memset(bytes, pattern.bytes[0], size);
    return;
  }
  // What is too short for the pattern comes first, as zeros.
  uint64_t done = size % pattern.size;
  memset(bytes, 0, done);
  for (; done < size; done += pattern.size)
    memcpy(bytes + done, pattern.bytes, pattern.size);
}

void emit_fill(Assembler *as, Value count, Pattern pattern) {
  if (!count.symbol && !count.addend)
    return;
  if (count.symbol || as->current->section->type == SHT_NOBITS) {
    emit_tail(as, TAIL_FILL, (Tail){.value = count, .pattern = pattern});
    return;
  }
  charge_output(as, (uint64_t)count.addend, pattern.size);
  size_t size = (size_t)count.addend * pattern.size;
  pattern_write(pattern, emit_space(as, size), size);
}

void emit_padding(Assembler *as, unsigned power, Pattern pattern, uint64_t most) {
  Subsection *subsection = as->current;
  section_raise_alignment(subsection->section, power);
  if (!power)
    return;
  // Tables of words need no fragment for each. But GNU as never knows the distance across an
  // alignment while it reads, and chooses instructions by that, so a label rules this out.
  if (power <= subsection->known_alignment && !subsection->labelled) {
    uint64_t gap = -place_address(as, place_here(as)) & ((1ULL << power) - 1);
    if (!gap)
      return;
    if (subsection->section->absolute) {
      emit_fill(as, constant(most && gap > most ? 0 : (int64_t)gap), (Pattern){.size = 1});
      return;
    }
  }
  emit_tail(as, TAIL_ALIGN,
            (Tail){.value = constant((int64_t)most), .pattern = pattern, .power = (uint8_t)power});
  subsection->known_alignment = most ? 0 : (uint8_t)power;
}

void emit_alignment(Assembler *as, unsigned power, int fill) {
  Pattern pattern = fill == ALIGN_DEFAULT_FILL ? (Pattern){0} : (Pattern){{(uint8_t)fill}, 1};
  emit_padding(as, power, pattern, 0);
}

void emit_value(Assembler *as, Value value, size_t size) {
  if (value.symbol)
    emit_fixup(as, (uint8_t)(FIXUP_DATA8 + __builtin_ctzll(size)), value);
  emit_integer(as, value.symbol ? 0 : (uint64_t)value.addend, size);
}

size_t leb128_encode(uint8_t *bytes, Wide number, bool is_signed, size_t least) {
  Wide sign = is_signed && number >> 127 ? ~(Wide)0 : 0;
  for (size_t count = 1;; count++) {
    uint8_t low = number & 0x7f;
    number = number >> 7 | sign << 121;
    bool last = number == sign && (!is_signed || (low & 0x40) == (sign & 0x40)) && count >= least;
    *bytes++ = last ? low : low | 0x80;
    if (last)
      return count;
  }
}

void emit_leb128(Assembler *as, Wide number, bool is_signed) {
  uint8_t *bytes = emit_space(as, LEB128_LONGEST);
  as->current->bytes.count -= LEB128_LONGEST - leb128_encode(bytes, number, is_signed, 1);
}

void emit_uleb128(Assembler *as, uint64_t number) {
  if (number < 0x80)
    emit_integer(as, number, 1);
  else
    emit_leb128(as, number, false);
}

void emit_sleb128(Assembler *as, int64_t number) {
  emit_leb128(as, (Wide)number, true);
}

void emit_text(Assembler *as, Str text) {
  buffer_add(&as->current->bytes, text);
}

void emit_string(Assembler *as, const char *text) {
  emit_text(as, (Str){text, strlen(text) + 1});
}
