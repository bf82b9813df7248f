// The ELF relocation types of MIPS, and the field that each one fills.
#pragma once

#include "impl/mips/core/core.h"

// Those that <elf.h> lacks.
enum {
  R_MIPS_PC21_S2 = 60,
  R_MIPS_PC26_S2,
  R_MIPS_PC18_S3,
  R_MIPS_PC19_S2,
  R_MIPS_PCHI16,
  R_MIPS_PCLO16,
  R_MICROMIPS_26_S1 = 133,
  R_MICROMIPS_HI16,
  R_MICROMIPS_LO16,
  R_MICROMIPS_GPREL16,
  R_MICROMIPS_LITERAL,
  R_MICROMIPS_GOT16,
  R_MICROMIPS_PC7_S1,
  R_MICROMIPS_PC10_S1,
  R_MICROMIPS_PC16_S1,
  R_MICROMIPS_CALL16,
  R_MICROMIPS_GOT_DISP = 145,
  R_MICROMIPS_GOT_PAGE,
  R_MICROMIPS_GOT_OFST,
  R_MICROMIPS_GOT_HI16,
  R_MICROMIPS_GOT_LO16,
  R_MICROMIPS_SUB,
  R_MICROMIPS_HIGHER,
  R_MICROMIPS_HIGHEST,
  R_MICROMIPS_CALL_HI16,
  R_MICROMIPS_CALL_LO16,
  R_MICROMIPS_SCN_DISP,
  R_MICROMIPS_JALR,
  R_MICROMIPS_HI0_LO16,
  R_MICROMIPS_TLS_GD = 162,
  R_MICROMIPS_TLS_LDM,
  R_MICROMIPS_TLS_DTPREL_HI16,
  R_MICROMIPS_TLS_DTPREL_LO16,
  R_MICROMIPS_TLS_GOTTPREL,
  R_MICROMIPS_TLS_TPREL_HI16 = 169,
  R_MICROMIPS_TLS_TPREL_LO16,
  R_MICROMIPS_GPREL7_S2 = 172,
  R_MICROMIPS_PC23_S2,
  R_MICROMIPS_PC21_S1,
  R_MICROMIPS_PC26_S1,
  R_MICROMIPS_PC18_S3,
  R_MICROMIPS_PC19_S2,
  R_MIPS_PC32 = 248,
  R_MIPS_EH,
  R_MIPS_GNU_REL16_S2,
  R_MIPS_GNU_VTINHERIT = 253,
  R_MIPS_GNU_VTENTRY,
};

typedef enum {
  FIELD_NONE,     // a hint, or only a step of a composed relocation
  FIELD_DATUM,    // all of `size` bytes
  FIELD_PART,     // 16 bits of an address, from bit `shift`, rounded for the signed parts below it
  FIELD_OFFSET,   // a signed number that only the linker knows
  FIELD_WRAPPING, // likewise, and any addend will do
  FIELD_BRANCH,   // a distance from the next instruction
  FIELD_NEARBY,   // a distance to data
  FIELD_JUMP,     // an address within the current region
} FieldKind;

enum {
  RELOCATION_MICROMIPS = 1 << 0, // in an instruction made of halfwords
  RELOCATION_PC_RELATIVE = 1 << 1,
  RELOCATION_TLS = 1 << 2,
};

typedef struct RelocationType {
  const char *name; // NULL for a number that means nothing
  uint8_t field;    // FieldKind
  uint8_t size;     // in bytes, of the datum or instruction
  uint8_t bits, shift;
  uint8_t flags;
  uint8_t micromips; // the type that does the same in microMIPS code, if there is one
} RelocationType;

extern const RelocationType RELOCATION_TYPES[256];

// The part of `value` that belongs in the type's field.
static inline uint64_t relocation_field(const RelocationType *type, int64_t value) {
  uint64_t bits = (uint64_t)value;
  if (type->field == FIELD_PART && type->shift)
    bits += UINT64_C(0x800080008000) >> (48 - type->shift);
  return (bits >> type->shift) & (UINT64_MAX >> (64 - type->bits));
}

static inline bool fits_signed(int64_t value, unsigned bits) {
  return (uint64_t)value + (UINT64_C(1) << (bits - 1)) < UINT64_C(1) << bits;
}

static inline bool fits_unsigned(int64_t value, unsigned bits) {
  return (uint64_t)value < UINT64_C(1) << bits;
}
