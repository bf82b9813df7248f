// Branches whose form depends on how far they go.
#include "impl/mips/target/emit.h"

// The microMIPS branches that test one register against zero, or nothing.
typedef struct ZeroTest {
  bool valid, always, if_zero;
  unsigned tested;
} ZeroTest;

static ZeroTest zero_test_of(const MipsInstruction *branch) {
  enum { B16 = 0x33, BEQZ16 = 0x23, BNEZ16 = 0x2b, BEQ32 = 0x25, BNE32 = 0x2d };
  uint32_t bits = branch->bits;
  if (branch->size == 2) {
    unsigned major = bits >> 10;
    unsigned tested = major == B16 ? ZERO : (unsigned)branch->operands[0].value.addend;
    return (ZeroTest){major == B16 || major == BEQZ16 || major == BNEZ16, major == B16,
                      major != BNEZ16, tested};
  }
  unsigned major = bits >> 26, left = bits >> 21 & 31, right = bits >> 16 & 31;
  return (ZeroTest){(major == BEQ32 || major == BNE32) && (!left || !right),
                    major == BEQ32 && !left && !right, major == BEQ32, left | right};
}

bool build_compact_branch(Assembler *as, const MipsInstruction *branch, MipsInstruction *compact) {
  enum { JR16 = 0x4580, REGISTER_MASK = 0x1f };
  const MipsMode *mode = &as->target->settings.mode;
  if (branch->size == 2 && (branch->bits & ~REGISTER_MASK) == JR16)
    return mips_build(mode, MipsInst_JRC, branch->operands, 1, 2, compact);
  ZeroTest test = zero_test_of(branch);
  if (!test.valid || branch->forced_size == 2)
    return false;
  MipsOperand operands[] = {mips_register(test.tested),
                            {.value = branch->operands[branch->relocated].value}};
  if (!mips_build(mode, test.if_zero ? MipsInst_BEQZC : MipsInst_BNEZC, operands, 2, 4, compact))
    return false;
  compact->forced_size = branch->forced_size;
  return true;
}

void write_branch(Assembler *as, const MipsInstruction *branch) {
  MipsInstruction wide;
  if (branch->size == 4 || branch->forced_size || branch->field == MipsField_none ||
      !mips_build(&as->target->settings.mode, branch->opcode, branch->operands,
                  branch->operand_count, 4, &wide)) {
    write_instruction(as, branch);
    return;
  }
  Value target = branch->operands[branch->relocated].value;
  uint8_t type = field_relocation(branch->field);
  if (!target.symbol) {
    bool near = fits_signed(target.addend, RELOCATION_TYPES[type].bits + 1);
    write_instruction(as, near ? branch : &wide);
    return;
  }
  variant_begin(as);
  write_instruction(as, branch);
  variant_next(as);
  write_instruction(as, &wide);
  choice_end(as, (Choice){.kind = CHOICE_BY_REACH, .branches = {type}}, target);
}
