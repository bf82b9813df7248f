// The field of an instruction that waits for a value: filled now, or left to a fixup.
#include "impl/mips/target/emit.h"

static const uint8_t OPERATOR_TYPES[MIPS_OPERATOR_COUNT] = {
    [MIPS_OPERATOR_LO] = R_MIPS_LO16,
    [MIPS_OPERATOR_HI] = R_MIPS_HI16,
    [MIPS_OPERATOR_HIGHER] = R_MIPS_HIGHER,
    [MIPS_OPERATOR_HIGHEST] = R_MIPS_HIGHEST,
    [MIPS_OPERATOR_HALF] = R_MIPS_16,
    [MIPS_OPERATOR_NEG] = R_MIPS_SUB,
    [MIPS_OPERATOR_GP_REL] = R_MIPS_GPREL16,
    [MIPS_OPERATOR_GOT] = R_MIPS_GOT16,
    [MIPS_OPERATOR_GOT_DISP] = R_MIPS_GOT_DISP,
    [MIPS_OPERATOR_GOT_PAGE] = R_MIPS_GOT_PAGE,
    [MIPS_OPERATOR_GOT_OFST] = R_MIPS_GOT_OFST,
    [MIPS_OPERATOR_GOT_HI] = R_MIPS_GOT_HI16,
    [MIPS_OPERATOR_GOT_LO] = R_MIPS_GOT_LO16,
    [MIPS_OPERATOR_CALL16] = R_MIPS_CALL16,
    [MIPS_OPERATOR_CALL_HI] = R_MIPS_CALL_HI16,
    [MIPS_OPERATOR_CALL_LO] = R_MIPS_CALL_LO16,
    [MIPS_OPERATOR_TLSGD] = R_MIPS_TLS_GD,
    [MIPS_OPERATOR_TLSLDM] = R_MIPS_TLS_LDM,
    [MIPS_OPERATOR_DTPREL_HI] = R_MIPS_TLS_DTPREL_HI16,
    [MIPS_OPERATOR_DTPREL_LO] = R_MIPS_TLS_DTPREL_LO16,
    [MIPS_OPERATOR_TPREL_HI] = R_MIPS_TLS_TPREL_HI16,
    [MIPS_OPERATOR_TPREL_LO] = R_MIPS_TLS_TPREL_LO16,
    [MIPS_OPERATOR_GOTTPREL] = R_MIPS_TLS_GOTTPREL,
    [MIPS_OPERATOR_PCREL_HI] = R_MIPS_PCHI16,
    [MIPS_OPERATOR_PCREL_LO] = R_MIPS_PCLO16,
    [MIPS_OPERATOR_LITERAL] = R_MIPS_LITERAL,
};

uint8_t field_relocation(unsigned field) {
  static const uint8_t TYPES[] = {
      [MipsField_Immediate16] = R_MIPS_LO16,
      [MipsField_Branch16] = R_MIPS_PC16,
      [MipsField_Branch21] = R_MIPS_PC21_S2,
      [MipsField_Branch26] = R_MIPS_PC26_S2,
      [MipsField_Jump26] = R_MIPS_26,
      [MipsField_Pc18Shift3] = R_MIPS_PC18_S3,
      [MipsField_Pc19Shift2] = R_MIPS_PC19_S2,
      [MipsField_MicroBranch7] = R_MICROMIPS_PC7_S1,
      [MipsField_MicroBranch10] = R_MICROMIPS_PC10_S1,
      [MipsField_MicroBranch16] = R_MICROMIPS_PC16_S1,
      [MipsField_MicroBranch21] = R_MICROMIPS_PC21_S1,
      [MipsField_MicroBranch26] = R_MICROMIPS_PC26_S1,
      [MipsField_MicroJump26] = R_MICROMIPS_26_S1,
      [MipsField_MicroPc23] = R_MICROMIPS_PC23_S2,
  };
  return TYPES[field];
}

static uint8_t type_in_mode(const Assembler *as, uint8_t type) {
  if (!HAS(as, MicroMips))
    return type;
  switch (type) {
  case R_MIPS_26:
    return R_MICROMIPS_26_S1;
  case R_MIPS_PC18_S3:
    return R_MICROMIPS_PC18_S3;
  case R_MIPS_PC19_S2:
    return R_MICROMIPS_PC19_S2;
  default:
    return RELOCATION_TYPES[type].micromips ? RELOCATION_TYPES[type].micromips : type;
  }
}

// Applies the operators to a constant, if each of them can be.
static bool fold_operators(const uint8_t *operators, int64_t number, uint32_t *bits) {
  for (size_t i = 0; i < MIPS_OPERATOR_DEPTH && operators[i]; i++) {
    const RelocationType *type = &RELOCATION_TYPES[OPERATOR_TYPES[operators[i]]];
    if (operators[i] == MIPS_OPERATOR_NEG)
      number = (int64_t)-(uint64_t)number;
    else if (type->field == FIELD_PART)
      number = (int16_t)relocation_field(type, number);
    else
      return false;
  }
  *bits |= (uint16_t)number;
  return true;
}

// Puts a number that stands for a label into `bits`, and says whether that settles the field.
static bool fill_target(Assembler *as, const RelocationType *type, int64_t number, uint32_t *bits) {
  // To GNU as the number is an address, which the linker must reach. In a macro and in microMIPS
  // code it is a distance.
  bool is_final = type->field == FIELD_JUMP || HAS(as, MicroMips) || as->target->expansion.active;
  if (!is_final && type->field == FIELD_NEARBY)
    return false;
  if (number & ((1 << type->shift) - 1))
    return !error_at(as, NULL, "the target must be a multiple of %d", 1 << type->shift);
  if (type->field != FIELD_JUMP && !fits_signed(number, type->bits + type->shift))
    return !error_at(as, NULL, "the target is out of range");
  *bits |= (uint32_t)relocation_field(type, number);
  return is_final;
}

static bool fill_constant(Assembler *as, const MipsOperand *operand, uint8_t type, uint32_t *bits) {
  if (!operand->operators[0])
    return fill_target(as, &RELOCATION_TYPES[type], operand->value.addend, bits);
  return !(operand->operators[1] && as->format.rela) &&
         fold_operators(operand->operators, operand->value.addend, bits);
}

void write_instruction(Assembler *as, const MipsInstruction *instruction) {
  uint32_t bits = instruction->bits;
  if (instruction->field == MipsField_none) {
    write_bits(as, bits, instruction->size);
    return;
  }
  const MipsOperand *operand = &instruction->operands[instruction->relocated];
  const uint8_t *operators = operand->operators;
  uint8_t type = operators[0] ? OPERATOR_TYPES[operators[0]] : field_relocation(instruction->field);
  if (operand->value.symbol || !fill_constant(as, operand, type, &bits)) {
    Fixup *fixup = emit_fixup(as, type_in_mode(as, type), operand->value);
    for (size_t i = 1; i < MIPS_OPERATOR_DEPTH && operators[i]; i++)
      fixup->types[i] = type_in_mode(as, OPERATOR_TYPES[operators[i]]);
    if (as->target->pic)
      fixup->flags |= FIXUP_IN_PIC;
    if (type == R_MIPS_LO16 && !operators[0])
      fixup->flags |= FIXUP_WHOLE;
    if (type == R_MIPS_HI16 || type == R_MIPS_GOT16 || type == R_MIPS_PCHI16)
      fixup->flags |= FIXUP_NEEDS_LOW;
  }
  write_bits(as, bits, instruction->size);
}
