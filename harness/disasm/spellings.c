#include "harness/disasm/spellings.h"

#include <stdlib.h>

#include "impl/mips/isa/instruction.h"

// Decoders print one name for encodings that do the same. A digit stands for that operand.
static const struct Alias {
  const char *mnemonic, *meaning;
} ALIASES[] = {
    {"move", "addu 1,2,$zero"},
    {"move", "daddu 1,2,$zero"},
    {"addiu", "addius5 1,3"},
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

// NULL if the operands are not those of the alias.
static const char *expand_alias(Arena *arena, const struct Alias *alias, Str rest) {
  Str operands[3];
  for (size_t i = 0; i < COUNT_OF(operands); i++)
    operands[i] = str_trim(str_cut(&rest, ','));
  // An operand that the other spelling leaves out repeats the first.
  Str meaning = str_of(alias->meaning), mnemonic = str_cut(&meaning, ' ');
  if (!str_contains(meaning, STR("2")) && !str_equal(operands[0], operands[1]))
    return NULL;
  Buffer out = {.arena = arena};
  buffer_format(&out, "%.*s ", STR_ARG(mnemonic));
  for (const char *at = meaning.data; *at; at++)
    buffer_add(&out, char_is(*at, CHAR_DIGIT) ? operands[*at - '1'] : (Str){at, 1});
  return buffer_text(&out);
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
  if (meaning->reference)
    text = str_of(str_format(arena, "%.*s " SPELLED_TARGET,
                             STR_ARG(str_slice(text, 0, start_of_last_operand(text)))));
  add_spelling(arena, str_copy(arena, text), width, &spellings);
  Str mnemonic = spelled_mnemonic(text);
  for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
    const char *other = str_is(mnemonic, ALIASES[i].mnemonic)
                            ? expand_alias(arena, &ALIASES[i], str_from(text, mnemonic.length))
                            : NULL;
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
