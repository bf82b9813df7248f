// What each MIPS relocation type patches, and reading and writing that field.
#pragma once

#include <elf.h>

#include "impl/support/str.h"

// The types that <elf.h> lacks.
enum {
  RELOC_PC21_S2 = 60,
  RELOC_PC26_S2 = 61,
  RELOC_PC18_S3 = 62,
  RELOC_PC19_S2 = 63,
  RELOC_PCHI16 = 64,
  RELOC_PCLO16 = 65,
  RELOC_MIPS16_26 = 100,
  RELOC_MIPS16_GOT16 = 102,
  RELOC_MIPS16_HI16 = 104,
  RELOC_MIPS16_LO16 = 105,
  RELOC_MICRO_26_S1 = 133,
  RELOC_MICRO_HI16 = 134,
  RELOC_MICRO_LO16 = 135,
  RELOC_MICRO_GOT16 = 138,
  RELOC_MICRO_PC7_S1 = 139,
  RELOC_MICRO_PC10_S1 = 140,
  RELOC_MICRO_PC16_S1 = 141,
  RELOC_MICRO_CALL16 = 142,
  RELOC_MICRO_JALR = 156,
  RELOC_MICRO_PC23_S2 = 173,
  RELOC_PC32 = 248,
};

typedef enum {
  FIELD_PLAIN,         // the low bits of a value in the object's byte order
  FIELD_HALFWORDS,     // the same in a microMIPS instruction, whose high halfword comes first
  FIELD_MIPS16_EXTEND, // an immediate spread over an extended MIPS16 instruction
  FIELD_MIPS16_JUMP,
} FieldLayout;

typedef struct RelocationType {
  const char *name; // NULL for a number that is not assigned
  uint8_t size;     // of the patched unit, in bytes; 0 for a hint that patches nothing
  uint8_t bits, shift;
  FieldLayout layout;
  uint8_t low_half; // for the high half of an address: the type that holds the rest of the addend
  uint8_t pc_bias;  // a branch goes to symbol + addend + pc_bias
  bool pc_relative;
  bool transfers; // the target of a branch or jump
} RelocationType;

// `type` may be compound; the first of its three bytes counts.
const RelocationType *relocation_type(uint32_t type);

// The type of a compound relocation that patches the field: its last.
const RelocationType *relocation_field_type(uint32_t type);

uint64_t load_unsigned(const uint8_t *bytes, size_t size, bool big_endian);
void store_unsigned(uint8_t *bytes, size_t size, bool big_endian, uint64_t value);

static inline int64_t sign_extend(uint64_t value, unsigned bits) {
  return bits ? (int64_t)(value << (64 - bits)) >> (64 - bits) : 0;
}

static inline bool equal_in(unsigned bits, uint64_t a, uint64_t b) {
  return sign_extend(a - b, bits) == 0;
}

// The field as it is stored: not shifted, not sign-extended.
uint64_t relocation_read_field(const RelocationType *type, const uint8_t *unit, bool big_endian);
void relocation_write_field(const RelocationType *type, uint8_t *unit, bool big_endian,
                            uint64_t field);
