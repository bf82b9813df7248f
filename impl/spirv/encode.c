// Instructions as words, and as text.
#include <endian.h>

#include "impl/spirv/module.h"

static void add_word(const SpirvModule *module, Buffer *out, uint32_t word) {
  word = module->big_endian ? htobe32(word) : htole32(word);
  buffer_add_bytes(out, &word, sizeof word);
}

static size_t word_count(const SpirvOperand *operand) {
  return operand->kind == SPIRV_STRING ? operand->text.length / 4 + 1 : operand->width > 32 ? 2 : 1;
}

static uint32_t word_of(const SpirvOperand *operand, size_t index) {
  if (operand->kind != SPIRV_STRING)
    return operand->value >> 32 * index;
  uint32_t word = 0;
  for (size_t i = 0; i < 4 && 4 * index + i < operand->text.length; i++)
    word |= (uint32_t)(unsigned char)operand->text.data[4 * index + i] << 8 * i;
  return word;
}

void spirv_encode(const SpirvModule *module, Buffer *out) {
  const uint32_t header[] = {SPIRV_MAGIC, module->version, module->generator, module->bound,
                             module->schema};
  for (size_t i = 0; i < COUNT_OF(header); i++)
    add_word(module, out, header[i]);
  VEC_FOR (instruction, &module->instructions) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
      count += word_count(&instruction->operands[i]);
    add_word(module, out, count << 16 | instruction->opcode);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
      for (size_t j = 0; j < word_count(&instruction->operands[i]); j++)
        add_word(module, out, word_of(&instruction->operands[i], j));
  }
}

static void print_enum(const SpirvTables *tables, const SpirvOperand *operand, Buffer *out) {
  bool is_bits = operand->enumeration && operand->enumeration->is_bits;
  uint32_t value = operand->value;
  do {
    uint32_t part = is_bits ? value & -value : value;
    const SpirvCase *known = spirv_case(tables, operand->enumeration, part);
    if (known)
      buffer_add_text(out, known->name);
    else
      buffer_add_uint(out, part);
    value -= part;
    buffer_add_text(out, value ? "|" : "");
  } while (value);
}

void spirv_print(const SpirvModule *module, const SpirvInstruction *instruction, Buffer *out) {
  const SpirvOperand *operands = instruction->operands;
  for (uint32_t i = 0; i < instruction->operand_count; i++)
    if (operands[i].kind == SPIRV_RESULT)
      buffer_format(out, "%%%ju = ", (uintmax_t)operands[i].value);
  if (instruction->name)
    buffer_add_text(out, instruction->name);
  else
    buffer_format(out, "Op%u", instruction->opcode);
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const SpirvOperand *operand = &operands[i];
    if (operand->kind == SPIRV_RESULT)
      continue;
    buffer_add_char(out, ' ');
    if (operand->kind == SPIRV_STRING)
      buffer_format(out, "\"%.*s\"", STR_ARG(operand->text));
    else if (operand->kind == SPIRV_ENUM)
      print_enum(module->tables, operand, out);
    else if (operand->kind == SPIRV_NUMBER || operand->kind == SPIRV_OPAQUE)
      buffer_format(out, "%#jx", (uintmax_t)operand->value);
    else
      buffer_format(out, "%s%ju", spirv_is_id(operand->kind) ? "%" : "", (uintmax_t)operand->value);
  }
}
