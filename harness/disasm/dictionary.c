#include "harness/disasm/dictionary.h"

#include "harness/asm/execution/decode.h"
#include "harness/asm/isa_mode.h"
#include "harness/asm/relocation.h"

struct WordDictionary {
  const Decoder *decoder;
  VEC(uint32_t) instructions;
  bool micromips;
};

// How each field names an address: its width and its scale.
static const struct FieldRule {
  WordReference reference;
  uint8_t width, shift;
} FIELD_RULES[MipsField_COUNT] = {
    [MipsField_Branch16] = {REFERS_BY_BRANCH, 16, 2},
    [MipsField_Branch21] = {REFERS_BY_BRANCH, 21, 2},
    [MipsField_Branch26] = {REFERS_BY_BRANCH, 26, 2},
    [MipsField_MicroBranch7] = {REFERS_BY_BRANCH, 7, 1},
    [MipsField_MicroBranch10] = {REFERS_BY_BRANCH, 10, 1},
    [MipsField_MicroBranch16] = {REFERS_BY_BRANCH, 16, 1},
    [MipsField_MicroBranch21] = {REFERS_BY_BRANCH, 21, 1},
    [MipsField_MicroBranch26] = {REFERS_BY_BRANCH, 26, 1},
    [MipsField_Jump26] = {REFERS_BY_JUMP, 26, 2},
    [MipsField_MicroJump26] = {REFERS_BY_JUMP, 26, 1},
    [MipsField_Pc18Shift3] = {REFERS_TO_DATA, 18, 3},
    [MipsField_Pc19Shift2] = {REFERS_TO_DATA, 19, 2},
};

// Its fixed bits, and then their mask.
static const uint64_t *encoding_of(uint32_t instruction) {
  return &mips_encoder_tables.words[mips_encoder_tables.instructions[instruction].first_word];
}

WordDictionary *dictionary_open(Arena *arena, const AsmTarget *target) {
  WordDictionary *dictionary = ARENA_NEW(arena, WordDictionary);
  dictionary->micromips = asm_target_has(target, "micromips");
  MipsMode mode = isa_mode(target, target->cpu, dictionary->micromips);
  mode.predicates |= 1ULL << MipsPredicate_Shortens;
  dictionary->decoder = decoder_new(arena, mode);
  const MatchVariant *all = mips_match_tables.variants;
  for (const MatchEntry *entry = all->entries; entry < all->entries + all->entry_count; entry++)
    if (form_of(entry)->size && !form_lacks(entry, &mode) &&
        !(form_of(entry)->target_flags & MIPS_OPAQUE))
      VEC_PUSH(arena, &dictionary->instructions, entry->instruction);
  return dictionary;
}

// Returns false where the architecture leaves the result open, so a decoder may refuse the word.
static bool note_operands(const Decoded *decoded, const MipsMode *mode, WordMeaning *meaning) {
  const MatchInstruction *form = form_of(decoded->entry);
  const MipsOperand *operands = decoded->instruction.operands;
  for (unsigned i = 0; i < form->operand_count; i++) {
    const OperandClass *class = form_class(form, i);
    int64_t value = operands[i].value.addend;
    if (value < 0 && class->min < 0)
      meaning->negative_width = 64 - __builtin_clzll(-(int64_t)class->min >> class->shift);
    meaning->has_odd_double |= class->precision == MipsPrecision_Doubleword && value & 1;
    if (class->relation == MipsRelation_Restartable && form_test_operand(form, operands, i))
      return false;
  }
  return !meaning->has_odd_double || mode->features & MIPS_FEATURE(Fp64);
}

// Some words have both a form with a label and one without, and decoders may print either.
static MipsField field_of(const Decoded *decoded, const MipsMode *mode) {
  const MatchInstruction *form = form_of(decoded->entry);
  if (decoded->entry->instruction == MipsInst_NAL)
    return MipsField_Branch16;
  bool relative = form->target_flags & MIPS_READS_PC && mode->features & MIPS_FEATURE(Mips32r6);
  for (unsigned i = 0; relative && i < form->operand_count; i++)
    if (form_class(form, i)->shift)
      return form_class(form, i)->shift == 2 ? MipsField_Pc19Shift2 : MipsField_Pc18Shift3;
  return decoded->instruction.field;
}

WordMeaning dictionary_look_up(const WordDictionary *dictionary, Word word, uint32_t address) {
  const MipsMode *mode = &dictionary->decoder->mode;
  Decoded decoded;
  if (!decoder_decode(dictionary->decoder, word.bits, word.size, &decoded))
    return (WordMeaning){0};
  WordMeaning meaning = {decoded.mnemonic, decoded.entry - mips_match_tables.variants->entries,
                         .plain = {encoding_of(decoded.entry->instruction)[0], word.size},
                         .is_opaque = form_of(decoded.entry)->target_flags & MIPS_OPAQUE};
  if (!note_operands(&decoded, mode, &meaning))
    return (WordMeaning){0};
  struct FieldRule rule = FIELD_RULES[field_of(&decoded, mode)];
  if (!rule.reference)
    return meaning;
  meaning.reference = rule.reference;
  meaning.reference_mask = (1U << rule.width) - 1;
  uint32_t field = word.bits & meaning.reference_mask, base = address + word.size;
  meaning.offset = rule.reference == REFERS_BY_JUMP ? field : sign_extend(field, rule.width);
  meaning.offset *= 1 << rule.shift;
  if (rule.reference == REFERS_BY_JUMP)
    base &= ~0U << (rule.width + rule.shift);
  else if (rule.reference == REFERS_TO_DATA)
    base = address & ~0U << rule.shift;
  meaning.destination = base + (uint32_t)meaning.offset;
  return meaning;
}

static MipsFeatures features_named(const char *names) {
  MipsFeatures features = 0;
  for (Str rest = str_of(names); rest.length;)
    features |= mips_feature_named(str_cut(&rest, ','));
  return features;
}

void dictionary_check_known(const WordDictionary *dictionary, const DisassemblerKind *decoder,
                            const WordMeaning *meanings, size_t count, bool *known) {
  const MipsMode *whole = &dictionary->decoder->mode;
  MipsFeatures features = whole->features | mips_features_implied(features_named(decoder->assumes));
  features &= ~mips_features_implying(features_named(decoder->lacks));
  MipsMode mode = mips_mode(features, whole->new_abi);
  mode.predicates |= 1ULL << MipsPredicate_Shortens;
  for (size_t i = 0; i < count; i++) {
    const WordMeaning *meaning = &meanings[i];
    known[i] =
        !meaning->mnemonic ||
        (!meaning->is_opaque && (!meaning->has_odd_double || features & MIPS_FEATURE(Fp64)) &&
         !form_lacks(&mips_match_tables.variants->entries[meaning->entry], &mode));
  }
}

// Runs of zeros and ones reach the fields' boundaries, and the aliases that they make.
static uint32_t random_bits(Rng *rng) {
  uint32_t bits = (uint32_t)rng_next(rng);
  for (uint64_t runs = rng_below(rng, 3); runs; runs--) {
    uint32_t run = (rng_one_in(rng, 4) ? 0xffffU : 0x1fU) << (1 + 5 * rng_below(rng, 5)) >>
                   (rng_one_in(rng, 4) ? 6 : 0);
    bits = rng_one_in(rng, 3) ? bits | run : bits & ~run;
  }
  return bits;
}

Word dictionary_random_word(const WordDictionary *dictionary, Rng *rng) {
  uint32_t instruction =
      dictionary->instructions.items[rng_below(rng, dictionary->instructions.count)];
  unsigned size = mips_match_tables.instructions[instruction].size, operand_bits = 8 * size - 6;
  const uint64_t *encoding = encoding_of(instruction);
  // The major opcode stays, as it tells the size.
  uint32_t free = rng_one_in(rng, 10) ? ~0U : ~(uint32_t)encoding[1];
  free &= (1U << operand_bits) - 1;
  Word word = {((uint32_t)encoding[0] & ~free) | (random_bits(rng) & free), size};
  if (rng_one_in(rng, 5))
    word.bits ^= 1U << rng_below(rng, operand_bits);
  return word;
}
