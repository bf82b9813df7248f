// What macro expansion and the hazard tracker rely on: building instructions, their flags and
// masks, and the names of registers and CPUs.
#include "impl/mips/isa/instruction.h"
#include "tests/test.h"

#define R mips_register
#define N mips_constant
#define BUILD(mode, opcode, size, ...)                    \
  build(mode, opcode, size, (MipsOperand[]){__VA_ARGS__}, \
        sizeof((MipsOperand[]){__VA_ARGS__}) / sizeof(MipsOperand))

// Its size is 0 if no form fits.
static MipsInstruction build(MipsMode mode, unsigned opcode, unsigned size,
                             const MipsOperand *operands, size_t count) {
  MipsInstruction result;
  return mips_build(&mode, opcode, operands, count, size, &result) ? result : (MipsInstruction){0};
}

static MipsMode mode_of(const char *cpu, MipsFeatures more) {
  return mips_mode(mips_cpu_features(str_of(cpu)) | more, false);
}

TEST(an_opcode_stands_for_its_mnemonic_in_every_encoding) {
  MipsMode r2 = mode_of("mips32r2", 0), r6 = mode_of("mips32r6", 0);
  MipsMode micro = mode_of("mips1", MIPS_FEATURE(MicroMips));
  assert_int_equal(BUILD(r2, MipsInst_LL, 4, R(2), N(4), R(3)).bits, 0xc0620004);
  assert_int_equal(BUILD(r6, MipsInst_LL, 4, R(2), N(4), R(3)).bits, 0x7c620236);
  assert_int_equal(BUILD(micro, MipsInst_M_LL, 4, R(2), N(4), R(3)).bits, 0x60433004);
  assert_int_equal(BUILD(r6, MipsInst_LL, 4, R(2), N(256), R(3)).size, 0);
  assert_int_equal(BUILD(micro, MipsInst_MOVE, 0, R(2), R(3)).bits, 0x0c43);
  assert_int_equal(BUILD(micro, MipsInst_MOVE, 4, R(2), R(3)).bits, 0x00031290);
}

TEST(a_built_constant_is_never_wrapped) {
  MipsMode mode = mode_of("mips32r2", 0);
  assert_int_equal(BUILD(mode, MipsInst_ADDIU, 4, R(2), R(3), N(0x7fff)).bits, 0x24627fff);
  assert_int_equal(BUILD(mode, MipsInst_ADDIU, 4, R(2), R(3), N(0x8000)).size, 0);
}

TEST(relocated_fields_wait) {
  MipsMode mode = mode_of("mips32r2", 0);
  MipsOperand low = mips_expression((Value){.addend = 8}, MIPS_OPERATOR_LO);
  MipsInstruction load = BUILD(mode, MipsInst_LW, 4, R(2), low, R(3));
  assert_int_equal(load.bits, 0x8c620000);
  assert_int_equal(load.field, MipsField_Immediate16);
  assert_int_equal(load.relocated, 1);
  assert_int_equal(BUILD(mode, MipsInst_LW, 4, R(2), N(8), R(3)).field, MipsField_none);
}

TEST(masks_hold_named_and_implied_registers) {
  MipsMode fp32 = mode_of("mips32r2", 0), fp64 = mode_of("mips32r2", MIPS_FEATURE(Fp64));
  MipsInstruction call = BUILD(fp32, MipsInst_BGEZAL, 4, R(4), N(0));
  assert_int_equal(call.gprs_read, 1 << 4);
  assert_int_equal(call.gprs_written, 1U << 31);
  assert_int_equal(BUILD(fp32, MipsInst_ADDU, 4, R(0), R(0), R(5)).gprs_read, 1 << 5);
  assert_int_equal(BUILD(fp32, MipsInst_MOV_D, 4, R(0), R(4)).fprs_read, 0x30);
  assert_int_equal(BUILD(fp64, MipsInst_MOV_D, 4, R(0), R(4)).fprs_read, 0x10);
  assert_int_equal(BUILD(fp64, MipsInst_MOV_D, 4, R(0), R(4)).fprs_written, 0x01);
}

// Between them these have every flag, so the header and the description cannot drift apart.
TEST(flags_are_numbered_as_the_description_s_traits) {
  static const struct {
    unsigned opcode;
    uint32_t flags;
  } EXPECTED[] = {
      {MipsInst_BGEZALL, MIPS_DELAY_SLOT | MIPS_CONDITIONAL | MIPS_LIKELY | MIPS_LINKS},
      {MipsInst_BEQC,
       MIPS_COMPACT | MIPS_CONDITIONAL | MIPS_FORBIDDEN_SLOT | MIPS_STAYS_OUT_OF_SLOT},
      {MipsInst_JALRS, MIPS_DELAY_SLOT | MIPS_SLOT_16},
      {MipsInst_JALR_MM, MIPS_DELAY_SLOT | MIPS_SLOT_32},
      {MipsInst_LWPC, MIPS_LOADS | MIPS_READS_PC},
      {MipsInst_SDC1, MIPS_STORES | MIPS_DOUBLE},
      {MipsInst_LWC1, MIPS_COPROCESSOR_LOADS | MIPS_SINGLE},
      {MipsInst_MFC0, MIPS_MOVES_FROM_COPROCESSOR | MIPS_USES_COPROCESSOR},
      {MipsInst_CTC1, MIPS_MOVES_TO_COPROCESSOR | MIPS_WRITES_FCC},
      {MipsInst_MOVF_S, MIPS_READS_FCC | MIPS_SINGLE},
      {MipsInst_UDI0, MIPS_OPAQUE},
      {MipsInst_MFHI, MIPS_READS_HI},
      {MipsInst_MFLO, MIPS_READS_LO},
      {MipsInst_MTHI, MIPS_WRITES_HI},
      {MipsInst_MTLO, MIPS_WRITES_LO},
      {MipsInst_ADDIUR1SP, MIPS_READS_SP},
      {MipsInst_JRADDIUSP,
       MIPS_COMPACT | MIPS_STAYS_OUT_OF_SLOT | MIPS_READS_RA | MIPS_READS_SP | MIPS_WRITES_SP},
  };
  for (size_t i = 0; i < COUNT_OF(EXPECTED); i++)
    assert_int_equal(mips_match_tables.instructions[EXPECTED[i].opcode].target_flags,
                     EXPECTED[i].flags);
}

TEST(register_names_depend_on_the_abi) {
  assert_int_equal(mips_register_named(STR("$t0"), false).value.addend, 8);
  assert_int_equal(mips_register_named(STR("$t0"), true).value.addend, 12);
  assert_int_equal(mips_register_named(STR("$a4"), true).value.addend, 8);
  assert_int_equal(mips_register_named(STR("$f31"), false).register_kinds, MIPS_FPR);
  assert_int_equal(mips_register_named(STR("$31"), false).register_kinds, MIPS_ANY_REGISTER);
  static const char *const NONE[] = {"$a4", "$32", "$01", "$1a", "$f32", "$", "sp", ""};
  for (size_t i = 0; i < COUNT_OF(NONE); i++)
    assert_int_equal(mips_register_named(str_of(NONE[i]), false).register_kinds, 0);
}

TEST(features_imply_each_other) {
  assert_true(mips_cpu_features(STR("Octeon+")) & MIPS_FEATURE(Mips32r2));
  assert_false(mips_cpu_features(STR("mips32r2")) & MIPS_FEATURE(Mips3));
  assert_int_equal(mips_cpu_features(STR("mips32r")), 0);
  assert_int_equal(mips_features_implying(mips_feature_named(STR("dspr2"))),
                   MIPS_FEATURE(Dspr2) | MIPS_FEATURE(Dspr3));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_opcode_stands_for_its_mnemonic_in_every_encoding),
      cmocka_unit_test(a_built_constant_is_never_wrapped),
      cmocka_unit_test(relocated_fields_wait),
      cmocka_unit_test(masks_hold_named_and_implied_registers),
      cmocka_unit_test(flags_are_numbered_as_the_description_s_traits),
      cmocka_unit_test(register_names_depend_on_the_abi),
      cmocka_unit_test(features_imply_each_other)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
