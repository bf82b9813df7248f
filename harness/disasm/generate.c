#include "harness/disasm/generate.h"

#include <stdlib.h>

#include "harness/asm/generate/targets.h"
#include "harness/disasm/dictionary.h"

static Str word_line(Arena *arena, Word word, bool micromips) {
  if (!micromips)
    return str_of(str_format(arena, ".word 0x%08x\n", word.bits));
  if (word.size == 2)
    return str_of(str_format(arena, ".hword 0x%04x\n", word.bits));
  return str_of(str_format(arena, ".hword 0x%04x, 0x%04x\n", word.bits >> 16, word.bits & 0xffff));
}

Word word_on_line(Str line, bool micromips) {
  Word word = {0};
  unsigned unit = micromips ? 2 : 4;
  line = str_trim(str_cut(&line, '#'));
  if (!str_consume(&line, micromips ? STR(".hword") : STR(".word")))
    return word;
  uint64_t bits = 0;
  while (line.length) {
    Str digits = str_trim(str_cut(&line, ','));
    char *end = NULL;
    uint64_t value = digits.length ? strtoull(digits.data, &end, 0) : 0;
    word.size += unit;
    if (end != digits.data + digits.length || value >> 8 * unit || word.size > WORD_SLOT)
      return (Word){0};
    bits = bits << 8 * unit | value;
  }
  word.bits = (uint32_t)bits;
  if (!micromips || !word.size)
    return word;
  // The major opcodes of 16-bit instructions end in 1, 2 or 3.
  unsigned ending = word.bits >> (8 * word.size - 6) & 7;
  return (ending >= 1 && ending <= 3) == (word.size == 2) ? word : (Word){0};
}

const char *disasm_generate(void *session, Arena *arena, Rng *rng, const CaseOptions *fixed,
                            size_t count, Cases *cases) {
  (void)session;
  CaseOptions *options = arena_copy(arena, random_target_options(arena, rng, fixed), sizeof *fixed);
  // The assemblers' campaigns leave this out, since GNU as lacks it.
  if (!fixed->cpu && options->ase && strcmp(options->ase, "micromips") == 0 && !fixed->ase &&
      rng_one_in(rng, 2))
    options->cpu = "mips32r6";
  options->language = "disasm";
  options->pic = options->no_abicalls = false;
  AsmTarget target;
  const char *problem = asm_target_parse(arena, ASM_TARGET_NAMES(options), &target);
  if (problem)
    return problem;
  const WordDictionary *dictionary = dictionary_open(arena, &target);
  bool micromips = asm_target_has(&target, "micromips");
  for (size_t i = 0; i < count; i++) {
    Str text = word_line(arena, dictionary_random_word(dictionary, rng), micromips);
    VEC_PUSH(arena, cases, (Case){"input.s", text, options, .generated = true});
  }
  return NULL;
}

// Clears a register's worth of bits, or one. The major opcode stays.
void disasm_simplify(Arena *arena, const Case *input, Simplifications *steps) {
  bool micromips = str_contains(input->text, STR(".hword"));
  for (Str rest = input->text; rest.length;) {
    size_t start = input->text.length - rest.length;
    Word word = word_on_line(str_cut(&rest, '\n'), micromips);
    for (int width = 5; word.size && width > 0; width -= 4)
      for (int low = 8 * (int)word.size - 6 - width; low >= 0; low -= width) {
        Word simpler = {word.bits & ~(((1U << width) - 1) << low), word.size};
        if (simpler.bits != word.bits)
          VEC_PUSH(arena, steps,
                   (Simplification){start, input->text.length - rest.length,
                                    .replacement = word_line(arena, simpler, micromips)});
      }
  }
}
