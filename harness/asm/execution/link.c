#include "harness/asm/execution/link.h"

#include "impl/support/map.h"

enum { CALL_REGISTER = 25, LAZY_STUB_DISTANCE = 0x40000 };

// A microMIPS type does to its field what its standard twin does.
static uint32_t standard_type(uint32_t type) {
  enum { FIRST_TWIN = 145, LAST_TWIN = 154, TWIN_DISTANCE = FIRST_TWIN - R_MIPS_GOT_DISP };
  switch (type) {
  case RELOC_MICRO_HI16:
    return R_MIPS_HI16;
  case RELOC_MICRO_LO16:
    return R_MIPS_LO16;
  case RELOC_MICRO_GOT16:
    return R_MIPS_GOT16;
  case RELOC_MICRO_CALL16:
    return R_MIPS_CALL16;
  default:
    // The standard numbers skip three after SUB.
    return type < FIRST_TWIN || type > LAST_TWIN ? type
           : type - TWIN_DISTANCE > R_MIPS_SUB   ? type - TWIN_DISTANCE + 3
                                                 : type - TWIN_DISTANCE;
  }
}

// Bit 15 of each halfword is set, so that every carry between the parts of an address matters.
uint64_t link_address(const Trial *trial, const Reference *reference) {
  if (reference->kind == REFERENT_ABSOLUTE)
    return 0;
  uint64_t bits = hash_combine(reference->referent, reference->kind == REFERENT_SNIPPET);
  uint64_t address = (bits & 0x00ff0fff0fff0f00) | 0x0100900090009000;
  bool wide = trial->target->abi == ABI_N64 && !asm_target_has(trial->target, "sym32") &&
              !trial->statement->mode.sym32;
  return wide ? address : (address & 0x0fffffff) | 0x30000000;
}

static uint64_t page_of(uint64_t address) {
  return (address + 0x8000) & ~(uint64_t)0xffff;
}

// The high half of the offset of a symbol's entry in a large GOT.
static uint64_t got_high(const Reference *reference) {
  return (hash_combine(reference->referent, (uint64_t)reference->addend) & 0x3ff) + 1;
}

bool link_got_distance(const Trial *trial, const Reference *reference, unsigned destination,
                       uint64_t *distance) {
  uint32_t type = standard_type(reference->type);
  uint64_t entry = link_address(trial, reference) + (uint64_t)reference->addend, base = LINKED_GP;
  bool global = reference->kind == REFERENT_GLOBAL;
  if (type == R_MIPS_GOT_PAGE || (type == R_MIPS_GOT16 && !global)) {
    *distance = page_of(entry) - base;
    return true;
  }
  if (type == R_MIPS_GOT_LO16 || type == R_MIPS_CALL_LO16)
    base += got_high(reference) << 16;
  else if (type != R_MIPS_GOT16 && type != R_MIPS_GOT_DISP && type != R_MIPS_CALL16)
    return false;
  // A call entry may hold a stub, which is good for calling through $25 and for nothing else.
  if ((type == R_MIPS_CALL16 || type == R_MIPS_CALL_LO16) && destination != CALL_REGISTER)
    entry += LAZY_STUB_DISTANCE;
  *distance = entry - base;
  return !global || !reference->addend; // a global's entry has no room for an addend
}

static bool field_of(const Trial *trial, const Reference *reference, uint64_t *field) {
  uint64_t address = link_address(trial, reference) + (uint64_t)reference->addend;
  switch (standard_type(reference->type)) {
  case R_MIPS_LO16:
  case R_MIPS_GOT_OFST:
    *field = address;
    return true;
  case R_MIPS_HI16:
    *field = (address + 0x8000) >> 16;
    return true;
  case R_MIPS_HIGHER:
    *field = (address + 0x80008000) >> 32;
    return true;
  case R_MIPS_HIGHEST:
    *field = (address + 0x800080008000) >> 48;
    return true;
  case R_MIPS_GOT_HI16:
  case R_MIPS_CALL_HI16:
    *field = got_high(reference);
    return true;
  default:
    *field = hash_combine(hash_combine(reference->referent, reference->type),
                          (uint64_t)reference->addend);
    return false;
  }
}

Linked link_snippet(Arena *arena, const Trial *trial, const Snippet *snippet) {
  Linked linked = {.code = arena_copy(arena, snippet->code.data, snippet->code.length)};
  VEC_FOR (reference, &snippet->references) {
    const RelocationType *type = relocation_field_type(reference->type);
    if (!type->size || type->transfers || reference->offset + type->size > snippet->code.length)
      continue;
    uint64_t field, distance;
    bool exact = field_of(trial, reference, &field);
    bool from_got = link_got_distance(trial, reference, 0, &distance);
    linked.uses_got |= from_got;
    linked.inexact |= !exact && !from_got;
    relocation_write_field(type, linked.code + reference->offset, trial->target->big_endian, field);
  }
  return linked;
}

const Reference *link_reference_at(const Snippet *snippet, size_t offset) {
  VEC_FOR (reference, &snippet->references)
    if (reference->offset == offset && relocation_field_type(reference->type)->size)
      return reference;
  return NULL;
}
