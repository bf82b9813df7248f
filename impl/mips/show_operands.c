#include "impl/mips/show_operands.h"

const char *mips_register_kind_name(unsigned kinds) {
  static const char *const NAMES[MipsKind_COUNT] = {
      [MipsKind_Gpr] = "gpr",
      [MipsKind_Fpr] = "fpr",
      [MipsKind_Fcc] = "condition",
      [MipsKind_Accumulator] = "accumulator",
      [MipsKind_Vector] = "vector",
      [MipsKind_VectorControl] = "vector-control",
      [MipsKind_Coprocessor] = "coprocessor",
      [MipsKind_Hardware] = "hardware",
      [MipsKind_Cop2Condition] = "cop2-condition",
      [MipsKind_Pc] = "pc",
  };
  kinds &= ~(1U << MipsKind_none);
  return kinds & MIPS_GPR && kinds & MIPS_FPR ? "register" : NAMES[__builtin_ctz(kinds)];
}

static void show_operand(const MipsOperand *operand, Buffer *out) {
  if (operand->position == MipsPosition_Base)
    buffer_add_text(out, "base ");
  if (operand->position == MipsPosition_Element)
    buffer_add_text(out, "element ");
  if (operand->register_kinds) {
    buffer_format(out, "%s %d", mips_register_kind_name(operand->register_kinds),
                  (int)operand->value.addend);
    return;
  }
  size_t open = 0;
  for (size_t i = MIPS_OPERATOR_DEPTH; i-- > 0;)
    if (operand->operators[i]) {
      buffer_format(out, "%s(", mips_operator_name((MipsOperator)operand->operators[i]));
      open++;
    }
  value_show(operand->value, out);
  buffer_fill(out, ')', open);
}

void mips_show_operands(Assembler *as, Str mnemonic, const MipsOperand *operands, size_t count) {
  Buffer text = {.arena = as->arena};
  for (size_t i = 0; i < mnemonic.length; i++)
    buffer_add_char(&text, char_lower(mnemonic.data[i]));
  for (size_t i = 0; i < count; i++) {
    buffer_add_text(&text, ", ");
    show_operand(&operands[i], &text);
  }
  report(as, SEVERITY_NOTE, 0, SHOWN_OPERANDS_PREFIX "%s", buffer_text(&text));
}
