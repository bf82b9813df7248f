#include "harness/disasm/spellings.h"

#include <stdlib.h>

#include "impl/mips/isa/instruction.h"

// Decoders print one text for encodings that do the same. `#1` stands for the first operand.
static const struct Alias {
  const char *printed, *meaning;
} ALIASES[] = {
    {"move #1,#2", "addu #1,#2,$0"},        {"move #1,#2", "daddu #1,#2,$0"},
    {"dli #1,#2", "ori #1,$0,#2"},          {"jr #1", "jalr $0,#1"},
    {"jalr.hb $0,#2", "jr.hb #2"},          {"addiu #1,#1,#3", "addius5 #1,#3"},
    {"addiu #1,$29,#3", "addiur1sp #1,#3"}, {"pause", "sll $0,$0,5"},
};

Str spelled_mnemonic(Str text) {
  size_t length = 0;
  while (length < text.length && !char_is(text.data[length], CHAR_BLANK))
    length++;
  return str_slice(text, 0, length);
}

static size_t start_of_last_operand(Str text) {
  const char *comma = memrchr(text.data, ',', text.length);
  return comma ? (size_t)(comma - text.data) + 1 : spelled_mnemonic(text).length;
}

bool spelled_number(Str text, int64_t *number) {
  char digits[32] = "", *end = NULL;
  Str operand = str_trim(str_from(text, start_of_last_operand(text)));
  if (!operand.length || operand.length >= sizeof digits)
    return false;
  *number = (int64_t)strtoull(memcpy(digits, operand.data, operand.length), &end, 0);
  return !*end;
}

static const char *with_operands(Arena *arena, const char *pattern, const Str *operands) {
  Buffer out = {.arena = arena};
  for (const char *at = pattern; *at; at++) {
    bool is_operand = *at == '#';
    at += is_operand;
    buffer_add(&out, is_operand ? operands[*at - '1'] : (Str){at, 1});
  }
  return buffer_text(&out);
}

// NULL unless the text is the alias.
static const char *expand_alias(Arena *arena, const struct Alias *alias, Str text) {
  Str mnemonic = spelled_mnemonic(text), rest = str_from(text, mnemonic.length), operands[3];
  if (!str_equal(mnemonic, spelled_mnemonic(str_of(alias->printed))))
    return NULL;
  Buffer compact = {.arena = arena};
  buffer_add(&compact, mnemonic);
  for (size_t i = 0; i < COUNT_OF(operands); i++) {
    operands[i] = str_trim(str_cut(&rest, ','));
    if (operands[i].length)
      buffer_format(&compact, "%c%.*s", i ? ',' : ' ', STR_ARG(operands[i]));
  }
  bool fits = str_is(buffer_str(&compact), with_operands(arena, alias->printed, operands));
  return fits ? with_operands(arena, alias->meaning, operands) : NULL;
}

// microMIPS would choose a width of its own, unless the mnemonic gives it.
static void add_spelling(Arena *arena, const char *text, unsigned width, Names *spellings) {
  if (width) {
    int stem = (int)strcspn(text, ". \t");
    VEC_PUSH(arena, spellings, str_format(arena, "%.*s%u%s", stem, text, width, text + stem));
  }
  VEC_PUSH(arena, spellings, text);
}

Names spellings_of(Arena *arena, Str text, Word word, const WordMeaning *meaning, bool micromips) {
  Names spellings = {0};
  unsigned width = micromips ? 8 * word.size : 0;
  if (meaning->reference && spelled_number(text, &(int64_t){0}))
    text = str_of(str_format(arena, "%.*s " SPELLED_TARGET,
                             STR_ARG(str_slice(text, 0, start_of_last_operand(text)))));
  add_spelling(arena, str_copy(arena, text), width, &spellings);
  for (size_t i = 0; meaning->mnemonic && i < COUNT_OF(ALIASES); i++) {
    const char *other = expand_alias(arena, &ALIASES[i], text);
    if (other)
      add_spelling(arena, other, width, &spellings);
  }
  return spellings;
}

const char *spelling_with_numbers(Arena *arena, const char *statement) {
  Buffer out = {.arena = arena};
  for (Cursor cursor = {statement}; *cursor.at;) {
    if (*cursor.at != '$') {
      buffer_add_char(&out, *cursor.at++);
      continue;
    }
    Str name = cursor_word(&cursor);
    MipsOperand named = mips_register_named(name, false);
    if (named.register_kinds == MIPS_GPR)
      buffer_format(&out, "$%d", (int)named.value.addend);
    else
      buffer_add(&out, name);
  }
  return strcmp(buffer_text(&out), statement) != 0 ? buffer_text(&out) : NULL;
}
