#include "harness/asm/execution/decode.h"

static const uint64_t *encoding_of(const MatchEntry *entry) {
  return &mips_encoder_tables
              .words[mips_encoder_tables.instructions[entry->instruction].first_word];
}

// Of `mtc1 $2,$f4` and `mtc1 $2,$4`, the first says more.
static int specificity(const MatchEntry *entry) {
  int vague = 0;
  for (unsigned i = 0; i < form_of(entry)->operand_count; i++)
    vague |= form_class(form_of(entry), i)->kind == MipsKind_Coprocessor;
  return 2 * __builtin_popcountll(encoding_of(entry)[1]) - vague;
}

static int by_specificity(const void *a, const void *b) {
  const MatchEntry *first = *(const MatchEntry *const *)a, *second = *(const MatchEntry *const *)b;
  int order = specificity(second) - specificity(first);
  return order ? order : (first > second) - (first < second);
}

static unsigned major_opcode(uint64_t bits, unsigned size) {
  return bits >> (size * 8 - 6) & (MAJOR_OPCODES - 1);
}

Decoder *decoder_new(Arena *arena, MipsMode mode) {
  Decoder *decoder = ARENA_NEW(arena, Decoder);
  decoder->mode = mode;
  const MatchVariant *variant = &mips_match_tables.variants[0];
  for (const MatchEntry *entry = variant->entries; entry < variant->entries + variant->entry_count;
       entry++) {
    unsigned size = form_of(entry)->size;
    if (!(form_of(entry)->flags & MATCH_IS_PSEUDO) && !form_lacks(entry, &mode))
      VEC_PUSH(arena, &decoder->forms[size == 4][major_opcode(encoding_of(entry)[0], size)], entry);
  }
  for (size_t i = 0; i < 2 * MAJOR_OPCODES; i++)
    VEC_SORT(&decoder->forms[i / MAJOR_OPCODES][i % MAJOR_OPCODES], by_specificity);
  return decoder;
}

static uint64_t stored_bits(const MatchEntry *entry, unsigned operand) {
  const EncoderInstruction *row = &mips_encoder_tables.instructions[entry->instruction];
  uint64_t bits = 0;
  for (const EncoderRun *run = mips_encoder_tables.runs + row->first_run,
                        *end = run + row->run_count;
       run < end; run++)
    if (run->operand == operand)
      bits |= (((uint64_t)1 << run->width) - 1) << run->from;
  return bits;
}

// Undoes how Operands.td says that a value is stored. The caller checks it by encoding it again.
static int64_t value_of(const MatchEntry *entry, unsigned index, uint64_t stored,
                        const MipsOperand *earlier) {
  const OperandClass *class = form_class(form_of(entry), index);
  if (class->relation == MipsRelation_SameAsFirst)
    return earlier[0].value.addend;
  if (class->values_count)
    return class->values[stored % class->values_count];
  if (class->min == class->max)
    return class->min;
  int64_t value = (int64_t)(stored << class->shift) - class->bias;
  int64_t lowest = class->min;
  if (class->relation == MipsRelation_End) {
    int64_t position = earlier[index - 1].value.addend;
    value -= position;
    lowest = class->end_min - position > lowest ? class->end_min - position : lowest;
  }
  // The bits that are not stored are those that bring the value into range.
  uint64_t bits = stored_bits(entry, index), period = (~bits & (bits + 1)) << class->shift;
  value = lowest + (int64_t)((uint64_t)(value - lowest) & (period - 1));
  bool has_gap = bits & (bits + 1);
  while (has_gap && value < class->max && ((uint64_t)(value >> class->shift) & bits) != stored)
    value += (int64_t)period;
  return value;
}

bool decoder_decode(const Decoder *decoder, uint32_t bits, unsigned size, Decoded *decoded) {
  VEC_FOR (entry, &decoder->forms[size == 4][major_opcode(bits, size)]) {
    uint64_t word = bits, stored[MIPS_OPERAND_LIMIT] = {0}, target = 0;
    if ((word ^ encoding_of(*entry)[0]) & encoding_of(*entry)[1] ||
        !match_decode(&mips_encoder_tables, (*entry)->instruction, &word, stored))
      continue;
    const MatchInstruction *form = form_of(*entry);
    MipsOperand operands[MIPS_OPERAND_LIMIT];
    for (unsigned i = 0; i < form->operand_count; i++) {
      const OperandClass *class = form_class(form, i);
      int64_t value = value_of(*entry, i, stored[i], operands);
      if (class->relation == MipsRelation_Pair) {
        operands[i - 1].value.addend = value / 32;
        value %= 32;
      }
      target = class->kind == MipsKind_Target ? stored[i] : target;
      operands[i] =
          class_is_register(class) ? mips_register((unsigned)value) : mips_constant(value);
    }
    MipsInstruction *instruction = &decoded->instruction;
    if (mips_build(&decoder->mode, (*entry)->instruction, operands, form->operand_count, size,
                   instruction) &&
        (instruction->bits | target) == bits) {
      decoded->entry = *entry;
      decoded->mnemonic = mips_mnemonic((*entry)->instruction);
      decoded->stored_target = target;
      return true;
    }
  }
  return false;
}
