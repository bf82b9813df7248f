// The table of relocation types, and their names in `.reloc`.
#include "impl/mips/target/relocation_types.h"

#include "impl/mips/core/hooks.h"

enum { PC = RELOCATION_PC_RELATIVE, TLS = RELOCATION_TLS };

// The columns after the name are the field, size, bits, shift and flags.
#define STANDARD(name, ...) [R_MIPS_##name] = {"R_MIPS_" #name, __VA_ARGS__, 0}
#define MICROMIPS(name, ...) \
  [R_MICROMIPS_##name] = {"R_MICROMIPS_" #name, __VA_ARGS__ | RELOCATION_MICROMIPS, 0}
#define BOTH(name, ...) \
  [R_MIPS_##name] = {"R_MIPS_" #name, __VA_ARGS__, R_MICROMIPS_##name}, MICROMIPS(name, __VA_ARGS__)

const RelocationType RELOCATION_TYPES[256] = {
    STANDARD(NONE, FIELD_NONE, 0, 0, 0, 0),
    STANDARD(16, FIELD_OFFSET, 4, 16, 0, 0),
    STANDARD(32, FIELD_DATUM, 4, 32, 0, 0),
    STANDARD(REL32, FIELD_DATUM, 4, 32, 0, 0),
    STANDARD(26, FIELD_JUMP, 4, 26, 2, 0),
    BOTH(HI16, FIELD_PART, 4, 16, 16, 0),
    BOTH(LO16, FIELD_PART, 4, 16, 0, 0),
    BOTH(GPREL16, FIELD_OFFSET, 4, 16, 0, 0),
    BOTH(LITERAL, FIELD_OFFSET, 4, 16, 0, 0),
    BOTH(GOT16, FIELD_OFFSET, 4, 16, 0, 0),
    STANDARD(PC16, FIELD_BRANCH, 4, 16, 2, PC),
    BOTH(CALL16, FIELD_OFFSET, 4, 16, 0, 0),
    STANDARD(GPREL32, FIELD_DATUM, 4, 32, 0, 0),
    STANDARD(SHIFT5, FIELD_NONE, 4, 0, 0, 0),
    STANDARD(SHIFT6, FIELD_NONE, 4, 0, 0, 0),
    STANDARD(64, FIELD_DATUM, 8, 64, 0, 0),
    BOTH(GOT_DISP, FIELD_OFFSET, 4, 16, 0, 0),
    BOTH(GOT_PAGE, FIELD_OFFSET, 4, 16, 0, 0),
    BOTH(GOT_OFST, FIELD_OFFSET, 4, 16, 0, 0),
    BOTH(GOT_HI16, FIELD_WRAPPING, 4, 16, 0, 0),
    BOTH(GOT_LO16, FIELD_WRAPPING, 4, 16, 0, 0),
    BOTH(SUB, FIELD_NONE, 4, 0, 0, 0),
    STANDARD(INSERT_A, FIELD_NONE, 4, 0, 0, 0),
    STANDARD(INSERT_B, FIELD_NONE, 4, 0, 0, 0),
    STANDARD(DELETE, FIELD_NONE, 4, 0, 0, 0),
    BOTH(HIGHER, FIELD_PART, 4, 16, 32, 0),
    BOTH(HIGHEST, FIELD_PART, 4, 16, 48, 0),
    BOTH(CALL_HI16, FIELD_WRAPPING, 4, 16, 0, 0),
    BOTH(CALL_LO16, FIELD_WRAPPING, 4, 16, 0, 0),
    BOTH(SCN_DISP, FIELD_DATUM, 4, 32, 0, 0),
    STANDARD(REL16, FIELD_DATUM, 2, 16, 0, 0),
    STANDARD(ADD_IMMEDIATE, FIELD_NONE, 0, 0, 0, 0),
    STANDARD(PJUMP, FIELD_NONE, 0, 0, 0, 0),
    STANDARD(RELGOT, FIELD_NONE, 0, 0, 0, 0),
    BOTH(JALR, FIELD_NONE, 4, 0, 0, 0),
    STANDARD(TLS_DTPMOD32, FIELD_DATUM, 4, 32, 0, TLS),
    STANDARD(TLS_DTPREL32, FIELD_DATUM, 4, 32, 0, TLS),
    STANDARD(TLS_DTPMOD64, FIELD_DATUM, 8, 64, 0, TLS),
    STANDARD(TLS_DTPREL64, FIELD_DATUM, 8, 64, 0, TLS),
    BOTH(TLS_GD, FIELD_OFFSET, 4, 16, 0, TLS),
    BOTH(TLS_LDM, FIELD_OFFSET, 4, 16, 0, TLS),
    BOTH(TLS_DTPREL_HI16, FIELD_OFFSET, 4, 16, 0, TLS),
    BOTH(TLS_DTPREL_LO16, FIELD_OFFSET, 4, 16, 0, TLS),
    BOTH(TLS_GOTTPREL, FIELD_OFFSET, 4, 16, 0, TLS),
    STANDARD(TLS_TPREL32, FIELD_DATUM, 4, 32, 0, TLS),
    STANDARD(TLS_TPREL64, FIELD_DATUM, 8, 64, 0, TLS),
    BOTH(TLS_TPREL_HI16, FIELD_OFFSET, 4, 16, 0, TLS),
    BOTH(TLS_TPREL_LO16, FIELD_OFFSET, 4, 16, 0, TLS),
    STANDARD(GLOB_DAT, FIELD_DATUM, 4, 32, 0, 0),
    STANDARD(PC21_S2, FIELD_BRANCH, 4, 21, 2, PC),
    STANDARD(PC26_S2, FIELD_BRANCH, 4, 26, 2, PC),
    STANDARD(PC18_S3, FIELD_NEARBY, 4, 18, 3, PC),
    STANDARD(PC19_S2, FIELD_NEARBY, 4, 19, 2, PC),
    STANDARD(PCHI16, FIELD_PART, 4, 16, 16, PC),
    STANDARD(PCLO16, FIELD_PART, 4, 16, 0, PC),
    STANDARD(COPY, FIELD_NONE, 0, 0, 0, 0),
    STANDARD(JUMP_SLOT, FIELD_NONE, 0, 0, 0, 0),
    STANDARD(PC32, FIELD_DATUM, 4, 32, 0, PC),
    STANDARD(EH, FIELD_DATUM, 4, 32, 0, 0),
    STANDARD(GNU_REL16_S2, FIELD_BRANCH, 4, 16, 2, PC),
    STANDARD(GNU_VTINHERIT, FIELD_NONE, 0, 0, 0, 0),
    STANDARD(GNU_VTENTRY, FIELD_NONE, 0, 0, 0, 0),
    MICROMIPS(26_S1, FIELD_JUMP, 4, 26, 1, 0),
    MICROMIPS(PC7_S1, FIELD_BRANCH, 2, 7, 1, PC),
    MICROMIPS(PC10_S1, FIELD_BRANCH, 2, 10, 1, PC),
    MICROMIPS(PC16_S1, FIELD_BRANCH, 4, 16, 1, PC),
    MICROMIPS(PC21_S1, FIELD_BRANCH, 4, 21, 1, PC),
    MICROMIPS(PC26_S1, FIELD_BRANCH, 4, 26, 1, PC),
    MICROMIPS(PC18_S3, FIELD_NEARBY, 4, 18, 3, PC),
    MICROMIPS(PC19_S2, FIELD_NEARBY, 4, 19, 2, PC),
    MICROMIPS(PC23_S2, FIELD_NEARBY, 4, 23, 2, PC),
    MICROMIPS(HI0_LO16, FIELD_PART, 4, 16, 0, 0),
    MICROMIPS(GPREL7_S2, FIELD_OFFSET, 2, 7, 2, 0),
};

int target_relocation_named(Assembler *as, Str name) {
  static const struct {
    const char *name;
    uint8_t type;
  } GENERIC[] = {{"BFD_RELOC_NONE", R_MIPS_NONE},
                 {"BFD_RELOC_16", R_MIPS_16},
                 {"BFD_RELOC_32", R_MIPS_32},
                 {"BFD_RELOC_64", R_MIPS_64}};
  (void)as;
  for (size_t i = 0; i < COUNT_OF(GENERIC); i++)
    if (str_is(name, GENERIC[i].name))
      return GENERIC[i].type;
  // Compilers write this one at every call.
  if (str_is(name, "R_MIPS_JALR"))
    return R_MIPS_JALR;
  for (int type = 0; type < (int)COUNT_OF(RELOCATION_TYPES); type++) {
    const char *known = RELOCATION_TYPES[type].name;
    if (known && strlen(known) == name.length && !strncasecmp(known, name.data, name.length))
      return type;
  }
  return -1;
}
