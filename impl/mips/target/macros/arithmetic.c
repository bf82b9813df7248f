// Macros that compute: large immediates, checked multiplication and division, and rotation.
#include "impl/mips/target/macros/macro.h"

#define M(mnemonic) MipsInst_M_##mnemonic
#define I(mnemonic) MipsInst_##mnemonic

enum { CODE_OVERFLOW = 6, CODE_DIVISION_BY_ZERO = 7 };

enum {
  WIDE = 1 << 0,
  NATIVE = 1 << 1, // as wide as the registers
  NEGATES = 1 << 2,
  UNSIGNED = 1 << 3,
  REMAINDER = 1 << 4,
  CHECKED = 1 << 5,
  LEFT = 1 << 6,
};

typedef struct Operation {
  uint16_t macro, opcode, with_immediate;
  uint8_t traits;
} Operation;

static const Operation OPERATIONS[] = {
    {M(ADDU), I(ADDU), I(ADDIU), 0},
    {M(SUBU), I(SUBU), I(ADDIU), NEGATES},
    {M(DADDU), I(DADDU), I(DADDIU), WIDE},
    {M(DSUBU), I(DSUBU), I(DADDIU), WIDE | NEGATES},
    {M(ADD), I(ADD), I(ADDI), 0},
    {M(SUB), I(SUB), I(ADDI), NEGATES},
    {M(DADD), I(DADD), I(DADDI), WIDE},
    {M(DADDI), I(DADD), I(DADDI), WIDE},
    {M(DSUB), I(DSUB), I(DADDI), WIDE | NEGATES},
    {M(DSUBI), I(DSUB), I(DADDI), WIDE | NEGATES},
    {M(AND), I(AND), I(ANDI), NATIVE},
    {M(OR), I(OR), I(ORI), NATIVE},
    {M(XOR), I(XOR), I(XORI), NATIVE},
    {M(NOR), I(NOR), I(ORI), NATIVE},
    {M(SLT), I(SLT), I(SLTI), NATIVE},
    {M(SLTU), I(SLTU), I(SLTIU), NATIVE},
    {M(DIV), I(DIV), 0, 0},
    {M(DIVU), I(DIVU), 0, UNSIGNED},
    {M(REM), I(DIV), 0, REMAINDER},
    {M(REMU), I(DIVU), 0, REMAINDER | UNSIGNED},
    {M(DDIV), I(DDIV), 0, WIDE},
    {M(DDIVU), I(DDIVU), 0, WIDE | UNSIGNED},
    {M(DREM), I(DDIV), 0, WIDE | REMAINDER},
    {M(DREMU), I(DDIVU), 0, WIDE | REMAINDER | UNSIGNED},
    {M(MUL), I(MULT), 0, 0},
    {M(MULO), I(MULT), 0, CHECKED},
    {M(MULOU), I(MULTU), 0, CHECKED | UNSIGNED},
    {M(DMUL), I(DMULT), 0, WIDE},
    {M(DMULO), I(DMULT), 0, WIDE | CHECKED},
    {M(DMULOU), I(DMULTU), 0, WIDE | CHECKED | UNSIGNED},
    {M(ROL), I(ROTRV), I(ROTR), LEFT},
    {M(ROR), I(ROTRV), I(ROTR), 0},
    {M(ROTL), I(ROTRV), I(ROTR), LEFT},
    {M(ROTR), I(ROTRV), I(ROTR), 0},
    {M(DROTL), I(DROTRV), I(DROTR), WIDE | LEFT},
    {M(DROTR), I(DROTRV), I(DROTR), WIDE},
    {M(DROL), I(DROTRV), I(DROTR), WIDE | LEFT},
    {M(DROR), I(DROTRV), I(DROTR), WIDE},
};

static const Operation *operation_of(const MipsInstruction *macro) {
  const Operation *operation = OPERATIONS;
  while (operation->macro != macro->opcode)
    operation++;
  return operation;
}

void expand_alu_immediate(Assembler *as, const MipsInstruction *macro) {
  const Operation *operation = operation_of(macro);
  MipsOperand target = macro->operands[0], source = macro->operands[1];
  int64_t number = immediate_of(as, macro, 2);
  if (operation->traits & NEGATES)
    number = wrapping_add(~number, 1);
  if (TRY_PUT(operation->with_immediate, target, source, K(number))) {
    if (macro->opcode == M(NOR))
      PUT(NOR, target, target, R(ZERO));
    return;
  }
  bool wide = operation->traits & NATIVE ? HAS(as, Gp64) : operation->traits & WIDE;
  unsigned at = operand_in_register(as, macro, 2, wide);
  PUT_OPCODE(operation->opcode, target, source, R(at));
}

static void put_break(Assembler *as, int code) {
  PUT_SHORT(I(BREAK), K(code));
}

static void put_result(Assembler *as, bool from_hi, unsigned target) {
  PUT_SHORT(from_hi ? I(MFHI) : I(MFLO), R(target));
}

// The most negative number has no positive counterpart. Ends the hand-scheduled part.
static void check_quotient(Assembler *as, unsigned dividend, unsigned divisor, bool wide,
                           bool was_noreorder) {
  bool traps = as->target->options->traps;
  unsigned at = take_at(as);
  MipsOperand fine = skip_target(as, (traps ? 2 : 4) + wide);
  load_constant(as, at, -1, wide);
  PUT(BNE, R(divisor), R(at), fine);
  if (wide) {
    load_constant(as, at, 1, true);
    PUT(DSLL32, R(at), R(at), K(31));
  } else {
    PUT(LUI, R(at), K(0x8000));
  }
  if (traps) {
    PUT(TEQ, R(dividend), R(at), K(CODE_OVERFLOW));
    hand_schedule_end(as, was_noreorder);
  } else {
    PUT(BNE, R(dividend), R(at), fine.value.symbol ? fine : K(8));
    put_nop(as);
    hand_schedule_end(as, was_noreorder);
    put_break(as, CODE_OVERFLOW);
  }
  place_skip_label(as, fine.value.symbol);
}

static void divide_by_register(Assembler *as, const Operation *operation, unsigned dividend,
                               unsigned divisor) {
  bool is_signed = !(operation->traits & UNSIGNED), traps = as->target->options->traps;
  bool was_noreorder = hand_schedule_begin(as);
  MipsOperand nonzero = K(0);
  if (traps) {
    PUT(TEQ, R(divisor), R(ZERO), K(CODE_DIVISION_BY_ZERO));
  } else {
    nonzero = skip_target(as, 2);
    PUT(BNE, R(divisor), R(ZERO), nonzero);
  }
  PUT_OPCODE(operation->opcode, R(ZERO), R(dividend), R(divisor));
  if (!is_signed)
    hand_schedule_end(as, was_noreorder);
  if (!traps)
    put_break(as, CODE_DIVISION_BY_ZERO);
  place_skip_label(as, nonzero.value.symbol);
  if (is_signed)
    check_quotient(as, dividend, divisor, operation->traits & WIDE, was_noreorder);
}

void expand_divide(Assembler *as, const MipsInstruction *macro) {
  const Operation *operation = operation_of(macro);
  unsigned target = register_of(macro, 0), dividend = register_of(macro, 1);
  bool wide = operation->traits & WIDE, remainder = operation->traits & REMAINDER;
  bool is_signed = !(operation->traits & UNSIGNED);
  bool by_register = macro->operands[2].register_kinds;
  int64_t divisor = immediate_of(as, macro, 2);
  // Only for signed division does it matter that 0xffffffff is -1.
  if (is_signed && !wide && divisor == UINT32_MAX)
    divisor = -1;
  if (!divisor && (is_signed || !by_register)) {
    warning_at(as, NULL, "division by zero");
    if (as->target->options->traps)
      PUT(TEQ, R(ZERO), R(ZERO), K(CODE_DIVISION_BY_ZERO));
    else
      put_break(as, CODE_DIVISION_BY_ZERO);
  } else if (by_register) {
    divide_by_register(as, operation, dividend, (unsigned)divisor);
    put_result(as, remainder, target);
  } else if (divisor == -1 && is_signed && !remainder) {
    PUT_OPCODE(BY_WIDTH(wide, SUB), R(target), R(ZERO), R(dividend));
  } else if (divisor == 1 || (divisor == -1 && is_signed)) {
    put_move(as, target, remainder ? ZERO : dividend);
  } else {
    unsigned at = operand_in_register(as, macro, 2, wide);
    PUT_OPCODE(operation->opcode, R(ZERO), R(dividend), R(at));
    put_result(as, remainder, target);
  }
}

static void fail_unless_equal(Assembler *as, unsigned left, unsigned right) {
  if (as->target->options->traps) {
    PUT(TNE, R(left), R(right), K(CODE_OVERFLOW));
    return;
  }
  MipsOperand equal = skip_target(as, 2);
  PUT(BEQ, R(left), R(right), equal);
  put_nop(as);
  put_break(as, CODE_OVERFLOW);
  place_skip_label(as, equal.value.symbol);
}

static void multiply_checked(Assembler *as, const MipsInstruction *macro,
                             const Operation *operation) {
  unsigned target = register_of(macro, 0), at = take_at(as);
  bool wide = operation->traits & WIDE;
  bool was_noreorder = hand_schedule_begin(as);
  unsigned factor = operand_in_register(as, macro, 2, wide);
  PUT_OPCODE(operation->opcode, macro->operands[1], R(factor));
  if (operation->traits & UNSIGNED) {
    put_result(as, true, at);
    put_result(as, false, target);
    fail_unless_equal(as, at, ZERO);
    hand_schedule_end(as, was_noreorder);
    return;
  }
  if (target == ZERO) {
    // $0 cannot hold the low half's sign, so a branch takes it.
    MipsOperand positive = skip_target(as, 2);
    put_result(as, false, at);
    PUT(BGEZ, R(at), positive);
    put_result(as, true, at);
    PUT(NOR, R(at), R(at), R(ZERO));
    place_skip_label(as, positive.value.symbol);
    fail_unless_equal(as, at, ZERO);
    hand_schedule_end(as, was_noreorder);
    return;
  }
  put_result(as, false, target);
  PUT_OPCODE(wide ? I(DSRA32) : I(SRA), R(target), R(target), K(31));
  put_result(as, true, at);
  fail_unless_equal(as, target, at);
  hand_schedule_end(as, was_noreorder);
  put_result(as, false, target);
}

void expand_multiply(Assembler *as, const MipsInstruction *macro) {
  const Operation *operation = operation_of(macro);
  if (operation->traits & CHECKED) {
    multiply_checked(as, macro, operation);
    return;
  }
  bool wide = operation->traits & WIDE;
  unsigned factor = operand_in_register(as, macro, 2, wide);
  // The low half is the same, signed or not.
  unsigned opcode = macro->operands[2].register_kinds ? BY_WIDTH(wide, MULTU) : operation->opcode;
  PUT_OPCODE(opcode, macro->operands[1], R(factor));
  put_result(as, false, register_of(macro, 0));
}

static bool can_rotate(const Assembler *as, bool wide) {
  return HAS(as, MicroMips) || (wide ? HAS(as, Mips64r2) : HAS(as, Mips32r2) || HAS(as, SmartMips));
}

static void rotate_by_constant(Assembler *as, const Operation *operation, MipsOperand target,
                               MipsOperand source, int64_t count) {
  bool wide = operation->traits & WIDE, left = operation->traits & LEFT;
  int64_t width = wide ? 64 : 32, ahead = count & (width - 1), back = -ahead & (width - 1);
  unsigned to_left = BY_WIDTH(wide, SLL), to_right = BY_WIDTH(wide, SRL);
  if (can_rotate(as, wide)) {
    PUT_OPCODE(operation->with_immediate, target, source, K(left ? back : ahead));
  } else if (!ahead) {
    PUT_OPCODE(to_right, target, source, K(0));
  } else {
    MipsOperand at = R(take_at(as));
    PUT_OPCODE(left ? to_left : to_right, at, source, K(ahead));
    PUT_OPCODE(left ? to_right : to_left, target, source, K(back));
    PUT(OR, target, target, at);
  }
}

void expand_rotate(Assembler *as, const MipsInstruction *macro) {
  const Operation *operation = operation_of(macro);
  MipsOperand target = macro->operands[0], source = macro->operands[1], count = macro->operands[2];
  bool wide = operation->traits & WIDE, left = operation->traits & LEFT;
  if (!count.register_kinds) {
    rotate_by_constant(as, operation, target, source, count.value.addend);
  } else if (!can_rotate(as, wide)) {
    MipsOperand at = R(take_at(as));
    unsigned to_left = BY_WIDTH(wide, SLLV), to_right = BY_WIDTH(wide, SRLV);
    PUT_OPCODE(BY_WIDTH(wide, SUBU), at, R(ZERO), count);
    PUT_OPCODE(left ? to_right : to_left, at, source, at);
    PUT_OPCODE(left ? to_left : to_right, target, source, count);
    PUT(OR, target, target, at);
  } else {
    if (left) {
      MipsOperand negated = target.value.addend == source.value.addend ? R(take_at(as)) : target;
      PUT_OPCODE(BY_WIDTH(wide, SUBU), negated, R(ZERO), count);
      count = negated;
    }
    PUT_OPCODE(operation->opcode, target, source, count);
  }
}

void expand_absolute(Assembler *as, const MipsInstruction *macro) {
  unsigned target = register_of(macro, 0), source = register_of(macro, 1);
  bool was_noreorder = hand_schedule_begin(as);
  MipsOperand done = skip_target(as, 2);
  bool compact = has_only_compact_branches(as);
  if (!compact)
    PUT(BGEZ, R(source), done);
  if (target != source)
    put_move(as, target, source);
  else if (!compact)
    put_nop(as);
  if (compact && source != ZERO)
    PUT(BGEZC, R(source), done);
  PUT_OPCODE(BY_WIDTH(macro->opcode == M(DABS), SUB), R(target), R(ZERO), R(source));
  place_skip_label(as, done.value.symbol);
  hand_schedule_end(as, was_noreorder);
}

// MIPS I converts in the current rounding mode only, so this sets it to "toward zero" for a while.
void expand_truncate(Assembler *as, const MipsInstruction *macro) {
  MipsOperand saved = macro->operands[2], at = R(take_at(as)), status = R(31);
  bool was_noreorder = hand_schedule_begin(as);
  PUT(CFC1, saved, status);
  PUT(CFC1, saved, status);
  put_nop(as);
  PUT(ORI, at, saved, K(3));
  PUT(XORI, at, at, K(2));
  PUT(CTC1, at, status);
  put_nop(as);
  PUT_OPCODE(macro->opcode == M(TRUNC_W_D) ? I(CVT_W_D) : I(CVT_W_S), macro->operands[0],
             macro->operands[1]);
  PUT(CTC1, saved, status);
  put_nop(as);
  hand_schedule_end(as, was_noreorder);
}

void expand_byte_align(Assembler *as, const MipsInstruction *macro) {
  MipsOperand target = macro->operands[0], source = macro->operands[1];
  int64_t count = immediate_of(as, macro, 2);
  if (count == 0)
    put_nop(as);
  else if (count == 2)
    PUT(PACKRL_PH, target, target, source);
  else if (count == 1 || count == 3)
    PUT(BALIGN, target, source, K(count));
  else
    macro_error(as, "the byte count must be from 0 to 3");
}
