// The table of relocation types, from the MIPS psABI and its 64-bit, microMIPS and R6 supplements.
#include "harness/asm/relocation.h"

#define TYPE(text, bytes, width, ...) \
  {.name = (text), .size = (bytes), .bits = (width), __VA_ARGS__}
#define HINT(text) {.name = (text)}
#define DATA(text, bytes) TYPE(text, bytes, (bytes) * 8, .layout = FIELD_PLAIN)
#define IMM(text) TYPE(text, 4, 16, .layout = FIELD_PLAIN)
#define MICRO(text) TYPE("MICROMIPS_" text, 4, 16, .layout = FIELD_HALFWORDS)
#define MIPS16(text) TYPE("MIPS16_" text, 4, 16, .layout = FIELD_MIPS16_EXTEND)
#define HIGH(text, form, low) TYPE(text, 4, 16, .layout = (form), .low_half = (low))
#define JUMP(text, scale, form) \
  TYPE(text, 4, 26, .shift = (scale), .layout = (form), .transfers = true)
#define BRANCH(text, bytes, width, scale, form)                                    \
  TYPE(text, bytes, width, .shift = (scale), .layout = (form), .pc_bias = (bytes), \
       .pc_relative = true, .transfers = true)

static const RelocationType types[256] = {
    [R_MIPS_NONE] = HINT("NONE"),
    [R_MIPS_16] = DATA("16", 2),
    [R_MIPS_32] = DATA("32", 4),
    [R_MIPS_REL32] = DATA("REL32", 4),
    [R_MIPS_26] = JUMP("26", 2, FIELD_PLAIN),
    [R_MIPS_HI16] = HIGH("HI16", FIELD_PLAIN, R_MIPS_LO16),
    [R_MIPS_LO16] = IMM("LO16"),
    [R_MIPS_GPREL16] = IMM("GPREL16"),
    [R_MIPS_LITERAL] = IMM("LITERAL"),
    [R_MIPS_GOT16] = HIGH("GOT16", FIELD_PLAIN, R_MIPS_LO16),
    [R_MIPS_PC16] = BRANCH("PC16", 4, 16, 2, FIELD_PLAIN),
    [R_MIPS_CALL16] = IMM("CALL16"),
    [R_MIPS_GPREL32] = DATA("GPREL32", 4),
    [R_MIPS_SHIFT5] = HINT("SHIFT5"),
    [R_MIPS_SHIFT6] = HINT("SHIFT6"),
    [R_MIPS_64] = DATA("64", 8),
    [R_MIPS_GOT_DISP] = IMM("GOT_DISP"),
    [R_MIPS_GOT_PAGE] = IMM("GOT_PAGE"),
    [R_MIPS_GOT_OFST] = IMM("GOT_OFST"),
    [R_MIPS_GOT_HI16] = IMM("GOT_HI16"),
    [R_MIPS_GOT_LO16] = IMM("GOT_LO16"),
    [R_MIPS_SUB] = HINT("SUB"),
    [R_MIPS_HIGHER] = IMM("HIGHER"),
    [R_MIPS_HIGHEST] = IMM("HIGHEST"),
    [R_MIPS_CALL_HI16] = IMM("CALL_HI16"),
    [R_MIPS_CALL_LO16] = IMM("CALL_LO16"),
    [R_MIPS_JALR] = HINT("JALR"),
    [R_MIPS_TLS_DTPMOD32] = DATA("TLS_DTPMOD32", 4),
    [R_MIPS_TLS_DTPREL32] = DATA("TLS_DTPREL32", 4),
    [R_MIPS_TLS_DTPMOD64] = DATA("TLS_DTPMOD64", 8),
    [R_MIPS_TLS_DTPREL64] = DATA("TLS_DTPREL64", 8),
    [R_MIPS_TLS_GD] = IMM("TLS_GD"),
    [R_MIPS_TLS_LDM] = IMM("TLS_LDM"),
    [R_MIPS_TLS_DTPREL_HI16] = IMM("TLS_DTPREL_HI16"),
    [R_MIPS_TLS_DTPREL_LO16] = IMM("TLS_DTPREL_LO16"),
    [R_MIPS_TLS_GOTTPREL] = IMM("TLS_GOTTPREL"),
    [R_MIPS_TLS_TPREL32] = DATA("TLS_TPREL32", 4),
    [R_MIPS_TLS_TPREL64] = DATA("TLS_TPREL64", 8),
    [R_MIPS_TLS_TPREL_HI16] = IMM("TLS_TPREL_HI16"),
    [R_MIPS_TLS_TPREL_LO16] = IMM("TLS_TPREL_LO16"),
    [RELOC_PC21_S2] = BRANCH("PC21_S2", 4, 21, 2, FIELD_PLAIN),
    [RELOC_PC26_S2] = BRANCH("PC26_S2", 4, 26, 2, FIELD_PLAIN),
    [RELOC_PC18_S3] = TYPE("PC18_S3", 4, 18, .shift = 3, .pc_relative = true),
    [RELOC_PC19_S2] = TYPE("PC19_S2", 4, 19, .shift = 2, .pc_relative = true),
    [RELOC_PCHI16] = TYPE("PCHI16", 4, 16, .low_half = RELOC_PCLO16, .pc_relative = true),
    [RELOC_PCLO16] = TYPE("PCLO16", 4, 16, .pc_relative = true),
    [RELOC_MIPS16_26] = JUMP("MIPS16_26", 2, FIELD_MIPS16_JUMP),
    [101] = MIPS16("GPREL"),
    [RELOC_MIPS16_GOT16] = HIGH("MIPS16_GOT16", FIELD_MIPS16_EXTEND, RELOC_MIPS16_LO16),
    [103] = MIPS16("CALL16"),
    [RELOC_MIPS16_HI16] = HIGH("MIPS16_HI16", FIELD_MIPS16_EXTEND, RELOC_MIPS16_LO16),
    [RELOC_MIPS16_LO16] = MIPS16("LO16"),
    [106] = MIPS16("TLS_GD"),
    [107] = MIPS16("TLS_LDM"),
    [108] = MIPS16("TLS_DTPREL_HI16"),
    [109] = MIPS16("TLS_DTPREL_LO16"),
    [110] = MIPS16("TLS_GOTTPREL"),
    [111] = MIPS16("TLS_TPREL_HI16"),
    [112] = MIPS16("TLS_TPREL_LO16"),
    [113] = BRANCH("MIPS16_PC16_S1", 4, 16, 1, FIELD_MIPS16_EXTEND),
    [RELOC_MICRO_26_S1] = JUMP("MICROMIPS_26_S1", 1, FIELD_HALFWORDS),
    [RELOC_MICRO_HI16] = HIGH("MICROMIPS_HI16", FIELD_HALFWORDS, RELOC_MICRO_LO16),
    [RELOC_MICRO_LO16] = MICRO("LO16"),
    [136] = MICRO("GPREL16"),
    [137] = MICRO("LITERAL"),
    [RELOC_MICRO_GOT16] = HIGH("MICROMIPS_GOT16", FIELD_HALFWORDS, RELOC_MICRO_LO16),
    [RELOC_MICRO_PC7_S1] = BRANCH("MICROMIPS_PC7_S1", 2, 7, 1, FIELD_PLAIN),
    [RELOC_MICRO_PC10_S1] = BRANCH("MICROMIPS_PC10_S1", 2, 10, 1, FIELD_PLAIN),
    [RELOC_MICRO_PC16_S1] = BRANCH("MICROMIPS_PC16_S1", 4, 16, 1, FIELD_HALFWORDS),
    [RELOC_MICRO_CALL16] = MICRO("CALL16"),
    [145] = MICRO("GOT_DISP"),
    [146] = MICRO("GOT_PAGE"),
    [147] = MICRO("GOT_OFST"),
    [148] = MICRO("GOT_HI16"),
    [149] = MICRO("GOT_LO16"),
    [150] = HINT("MICROMIPS_SUB"),
    [151] = MICRO("HIGHER"),
    [152] = MICRO("HIGHEST"),
    [153] = MICRO("CALL_HI16"),
    [154] = MICRO("CALL_LO16"),
    [RELOC_MICRO_JALR] = HINT("MICROMIPS_JALR"),
    [157] = MICRO("HI0_LO16"),
    [162] = MICRO("TLS_GD"),
    [163] = MICRO("TLS_LDM"),
    [164] = MICRO("TLS_DTPREL_HI16"),
    [165] = MICRO("TLS_DTPREL_LO16"),
    [166] = MICRO("TLS_GOTTPREL"),
    [169] = MICRO("TLS_TPREL_HI16"),
    [170] = MICRO("TLS_TPREL_LO16"),
    [172] = TYPE("MICROMIPS_GPREL7_S2", 2, 7, .shift = 2),
    [RELOC_MICRO_PC23_S2] = TYPE("MICROMIPS_PC23_S2", 4, 23, .shift = 2, .layout = FIELD_HALFWORDS,
                                 .pc_relative = true),
    [RELOC_PC32] = TYPE("PC32", 4, 32, .pc_relative = true),
    [249] = DATA("EH", 4),
};

const RelocationType *relocation_type(uint32_t type) {
  return &types[type & 0xff];
}

const RelocationType *relocation_field_type(uint32_t type) {
  while (type >> 8)
    type >>= 8;
  return &types[type];
}

uint64_t load_unsigned(const uint8_t *bytes, size_t size, bool big_endian) {
  uint64_t value = 0;
  for (size_t i = 0; i < size; i++)
    value = value << 8 | bytes[big_endian ? i : size - 1 - i];
  return value;
}

void store_unsigned(uint8_t *bytes, size_t size, bool big_endian, uint64_t value) {
  for (size_t i = 0; i < size; i++, value >>= 8)
    bytes[big_endian ? size - 1 - i : i] = (uint8_t)value;
}

// Exchanges the `width`-bit groups at bits `a` and `b`.
static uint64_t swap_bits(uint64_t value, unsigned a, unsigned b, unsigned width) {
  uint64_t change = (value >> a ^ value >> b) & ((1U << width) - 1);
  return value ^ change << a ^ change << b;
}

// Moves the field to the low bits of the unit, or back: each step is its own inverse.
static uint64_t gather(const RelocationType *type, uint64_t unit) {
  if (type->layout == FIELD_MIPS16_JUMP)
    return swap_bits(unit, 16, 21, 5);
  if (type->layout == FIELD_MIPS16_EXTEND)
    return swap_bits(swap_bits(unit, 5, 21, 6), 11, 16, 5);
  return unit;
}

static uint64_t order_halfwords(const RelocationType *type, uint64_t unit, bool big_endian) {
  return type->layout == FIELD_PLAIN || big_endian ? unit : swap_bits(unit, 0, 16, 16);
}

static uint64_t load_unit(const RelocationType *type, const uint8_t *unit, bool big_endian) {
  return gather(type,
                order_halfwords(type, load_unsigned(unit, type->size, big_endian), big_endian));
}

static uint64_t field_mask(const RelocationType *type) {
  return type->bits ? ~0ULL >> (64 - type->bits) : 0;
}

uint64_t relocation_read_field(const RelocationType *type, const uint8_t *unit, bool big_endian) {
  return load_unit(type, unit, big_endian) & field_mask(type);
}

void relocation_write_field(const RelocationType *type, uint8_t *unit, bool big_endian,
                            uint64_t field) {
  uint64_t mask = field_mask(type);
  uint64_t value = (load_unit(type, unit, big_endian) & ~mask) | (field & mask);
  store_unsigned(unit, type->size, big_endian,
                 order_halfwords(type, gather(type, value), big_endian));
}
