// Branches whose form depends on how far they go.
#include "impl/mips/target/hazards.h"
#include "impl/mips/target/macros/macro.h"

// The microMIPS branches that test one register against zero, or nothing.
typedef struct ZeroTest {
  bool valid, if_zero;
  unsigned tested;
} ZeroTest;

static ZeroTest zero_test_of(const MipsInstruction *branch) {
  enum { B16 = 0x33, BEQZ16 = 0x23, BNEZ16 = 0x2b, BEQ32 = 0x25, BNE32 = 0x2d };
  uint32_t bits = branch->bits;
  if (branch->size == 2) {
    unsigned major = bits >> 10;
    unsigned tested = branch->gprs_read ? (unsigned)__builtin_ctz(branch->gprs_read) : ZERO;
    return (ZeroTest){major == B16 || major == BEQZ16 || major == BNEZ16, major != BNEZ16, tested};
  }
  unsigned major = bits >> 26, left = bits >> 21 & 31, right = bits >> 16 & 31;
  return (ZeroTest){(major == BEQ32 || major == BNE32) && (!left || !right), major == BEQ32,
                    left | right};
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
  if (!(branch->flags & MIPS_CONDITIONAL))
    compact->flags &= ~(uint32_t)MIPS_CONDITIONAL;
  return true;
}

// The branch on the opposite condition, which does not link; 0 if there is none.
static uint32_t opposite_bits(const Assembler *as, const MipsInstruction *branch) {
  uint32_t bits = branch->bits, major = bits >> 26, minor = bits >> 21 & 31;
  enum { VECTOR_SENSE = 1 << 23 }; // `bz.b` or `bnz.b`
  bool links = branch->flags & MIPS_LINKS;
  if (HAS(as, MicroMips)) {
    enum { POOL32I = 0x10, BC2F = 0x14, BC1F = 0x1c, ANY_OF_SEVERAL = 3 << 16 };
    enum { POOL_OF_VECTOR_BRANCHES = 0x20 };
    if (major == POOL_OF_VECTOR_BRANCHES)
      return bits ^ VECTOR_SENSE;
    if (major != POOL32I)
      return bits ^ 1U << 29;
    if (minor < BC2F)
      return (bits ^ 1U << 22) & ~(links ? 0x11U << 21 : 0);
    bool on_condition = (minor & ~1U) == BC2F || (minor & ~1U) == BC1F;
    return on_condition && !(bits & ANY_OF_SEVERAL) ? bits ^ 1U << 21 : 0;
  }
  enum { REGIMM = 1, COP0 = 0x10, COP1, BC = 8, POSITION_TEST = 0xc << 16, BBIT0 = 0x32 };
  if (major == REGIMM)
    return bits & POSITION_TEST ? 0 : (bits ^ 1U << 16) & ~(1U << 20);
  if (major == COP1 && branch->fprs_read)
    return bits ^ VECTOR_SENSE;
  if ((major & ~3U) == COP0)
    return minor == BC ? bits ^ 1U << 16 : 0;
  return bits ^ (major >= BBIT0 ? 1U << 29 : 1U << 26);
}

static void write_built(Assembler *as, unsigned opcode, const MipsOperand *operands, size_t count,
                        unsigned size) {
  MipsInstruction instruction;
  if (mips_build(&as->target->settings.mode, opcode, operands, count, size, &instruction))
    write_instruction(as, &instruction);
}

// Returns whether it has a delay slot. `slot_is_free` says that only a nop would go there.
static bool write_far_jump(Assembler *as, const MipsInstruction *branch, Value target,
                           bool slot_is_free) {
  bool links = branch->flags & MIPS_LINKS, short_slot = branch->flags & MIPS_SLOT_16;
  if (!as->target->pic) {
    unsigned call = short_slot ? MipsInst_JALS : MipsInst_JAL;
    write_built(as, links ? call : MipsInst_J, OPERANDS({.value = target}), 4);
    return true;
  }
  MipsOperand at = R(as->target->settings.at);
  bool wide = has_wide_addresses(as), narrow = HAS(as, MicroMips) && !HAS(as, Insn32);
  write_built(as, wide ? MipsInst_LD : MipsInst_LW,
              OPERANDS(at, RELOCATED(GOT, target), R(as->target->gp)), 4);
  if (has_load_delay(as))
    write_nop(as, 0);
  write_built(as, BY_WIDTH(wide, ADDIU), OPERANDS(at, at, RELOCATED(LO, target)), 4);
  bool compact = narrow && slot_is_free && !links;
  unsigned call = short_slot ? MipsInst_JALRS : MipsInst_JALR;
  write_built(as, links ? call : compact ? MipsInst_JRC : MipsInst_JR, &at, 1, narrow ? 2 : 4);
  return !compact;
}

static void write_far_micromips(Assembler *as, const MipsInstruction *branch, Value target,
                                bool with_nop) {
  bool slot_is_free = with_nop || branch->flags & MIPS_COMPACT;
  Symbol *past = NULL;
  if (branch->flags & MIPS_CONDITIONAL) {
    past = symbol_new(as);
    emit_fixup(as, R_MICROMIPS_PC16_S1, (Value){past, 0});
    write_bits(as, opposite_bits(as, branch), 4);
    if (!(branch->flags & MIPS_COMPACT))
      write_nop(as, 0);
  }
  if (write_far_jump(as, branch, target, slot_is_free) && slot_is_free)
    write_nop(as, slot_size_after(branch->flags));
  if (past) {
    symbol_place_here(as, past);
    label_mark_micromips(past);
  }
}

// The jump takes over the branch's delay slot.
static void write_far_standard(Assembler *as, const MipsInstruction *branch, Value target,
                               bool with_nop) {
  enum { ALWAYS_LIKELY = 0x50000000, REGIMM_LINK = 1 << 20 };
  uint32_t jump_length = as->target->pic ? 3 + has_load_delay(as) : 1;
  if (branch->flags & MIPS_LIKELY) {
    write_bits(as, (branch->bits & ~(branch->flags & MIPS_LINKS ? REGIMM_LINK : 0)) | 3, 4);
    write_nop(as, 0);
    write_bits(as, ALWAYS_LIKELY | (jump_length + 2), 4);
    write_nop(as, 0);
  } else if (branch->flags & MIPS_CONDITIONAL) {
    write_bits(as, opposite_bits(as, branch) | (jump_length + 1), 4);
    write_nop(as, 0);
  }
  write_far_jump(as, branch, target, false);
  if (with_nop)
    write_nop(as, 0);
}

static bool may_become_jump(const Assembler *as, const MipsInstruction *branch) {
  const MipsState *state = as->target;
  return state->options->relax_branches && (!state->pic || state->settings.at) &&
         (branch->field == MipsField_Branch16 || branch->field == MipsField_MicroBranch16) &&
         opposite_bits(as, branch);
}

static bool build_wide_branch(Assembler *as, const MipsInstruction *branch, MipsInstruction *wide) {
  *wide = *branch;
  // The 16-bit `beq $0,$4` is `beqz $4`.
  if (wide->operand_count == 3 && wide->operands[0].value.addend == ZERO) {
    wide->operands[0] = branch->operands[1];
    wide->operands[1] = branch->operands[0];
  }
  return mips_build(&as->target->settings.mode, wide->opcode, wide->operands, wide->operand_count,
                    4, wide);
}

static void write_form(Assembler *as, const MipsInstruction *branch, bool with_nop) {
  write_instruction(as, branch);
  if (with_nop)
    write_nop(as, slot_size_after(branch->flags));
}

void write_branch(Assembler *as, const MipsInstruction *branch, bool with_nop) {
  if (branch->forced_size || branch->field == MipsField_none) {
    write_form(as, branch, with_nop);
    return;
  }
  Value target = branch->operands[branch->relocated].value;
  MipsInstruction wide;
  const MipsInstruction *forms[2] = {branch};
  size_t count = 1;
  if (branch->size == 2 && build_wide_branch(as, branch, &wide))
    forms[count++] = &wide;
  const MipsInstruction *widest = forms[count - 1];
  Choice choice = {.kind = CHOICE_BY_REACH, .ends_in_got_jump = as->target->pic};
  bool has_jump = target.symbol && may_become_jump(as, widest);
  if (!target.symbol || count + has_jump == 1) {
    unsigned bits = RELOCATION_TYPES[field_relocation(branch->field)].bits;
    write_form(as, fits_signed(target.addend, bits + 1) ? branch : widest, with_nop);
    return;
  }
  variant_begin(as);
  for (size_t i = 0; i < count; i++) {
    if (i)
      variant_next(as);
    choice.branches[i] = field_relocation(forms[i]->field);
    write_form(as, forms[i], with_nop);
  }
  if (has_jump) {
    variant_next(as);
    (HAS(as, MicroMips) ? write_far_micromips : write_far_standard)(as, widest, target, with_nop);
  }
  choice.ends_in_got_jump &= has_jump;
  choice_end(as, choice, target);
}
