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

// Puts a constant into `bits`, and says whether that settles the field.
static bool fill_constant(Assembler *as, const RelocationType *type, int64_t number,
                          uint32_t *bits) {
  switch (type->field) {
  case FIELD_PART:
    break;
  case FIELD_JUMP:
  case FIELD_BRANCH:
  case FIELD_NEARBY:
    if (number & ((1 << type->shift) - 1))
      error_at(as, NULL, "the target must be a multiple of %d", 1 << type->shift);
    else if (type->field != FIELD_JUMP && !fits_signed(number, type->bits + type->shift))
      error_at(as, NULL, "the target is out of range");
    break;
  default:
    return false;
  }
  *bits |= (uint32_t)relocation_field(type, number);
  // To GNU as, the number after a branch instruction is an address, which the linker must reach.
  // In a macro and in microMIPS code it is a distance.
  return type->field != FIELD_BRANCH || type->flags & RELOCATION_MICROMIPS ||
         as->target->expansion.active;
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
  if (operand->value.symbol || operators[1] ||
      !fill_constant(as, &RELOCATION_TYPES[type], operand->value.addend, &bits)) {
    Fixup *fixup = emit_fixup(as, type_in_mode(as, type), operand->value);
    for (size_t i = 1; i < MIPS_OPERATOR_DEPTH && operators[i]; i++)
      fixup->types[i] = type_in_mode(as, OPERATOR_TYPES[operators[i]]);
    if (type == R_MIPS_LO16 && !operators[0])
      fixup->flags |= FIXUP_WHOLE;
    if (type == R_MIPS_HI16 || type == R_MIPS_GOT16 || type == R_MIPS_PCHI16)
      fixup->flags |= FIXUP_NEEDS_LOW;
  }
  write_bits(as, bits, instruction->size);
}
