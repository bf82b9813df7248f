// Asm strings: choosing a variant's alternatives from {a|b}, and splitting the text into words.
#include <ctype.h>

#include "impl/matcher/build.h"

enum { ROLE_PLAIN, ROLE_SEPARATOR, ROLE_TOKEN, ROLE_BREAK };

static void assign_role(Syntax *syntax, Str characters, uint8_t role) {
  for (size_t i = 0; i < characters.length; i++)
    syntax->roles[(unsigned char)characters.data[i]] = role;
}

Syntax syntax_read(const Target *target, const TdRecord *variant, uint32_t index) {
  int64_t number = td_get_int(variant, "Variant", -1);
  if (number < 0 || number > UINT16_MAX)
    target_fail(target, variant, "Variant must be from 0 to %d", UINT16_MAX);
  Syntax syntax = {.variant = index,
                   .number = number,
                   .name = target_string(target, variant, "Name"),
                   .comment_delimiter = target_string(target, variant, "CommentDelimiter"),
                   .register_prefix = target_string(target, variant, "RegisterPrefix")};
  assign_role(&syntax, target_string(target, variant, "SeparatorCharacters"), ROLE_SEPARATOR);
  assign_role(&syntax, target_string(target, variant, "TokenizingCharacters"), ROLE_TOKEN);
  assign_role(&syntax, target_string(target, variant, "BreakCharacters"), ROLE_BREAK);
  return syntax;
}

// The end of the braces that open at `start`.
static size_t closing_brace(const Target *target, const TdRecord *record, Str text, size_t start) {
  unsigned depth = 0;
  for (size_t i = start; i < text.length; i++) {
    depth += text.data[i] == '{';
    if (text.data[i] == '}' && text.data[i - 1] != '\\' && --depth == 0)
      return i;
  }
  target_fail(target, record, "a '{' in the asm string \"%s\" is not closed", text.data);
}

static Str choose_alternatives(const Target *target, const TdRecord *record, Str text,
                               uint32_t number) {
  Buffer chosen = {.arena = target->arena};
  size_t copied = 0;
  for (size_t i = 0; i < text.length; i++) {
    if (text.data[i] != '{' || (i > copied && strchr("$\\", text.data[i - 1])))
      continue;
    size_t end = closing_brace(target, record, text, i);
    Str alternatives = str_slice(text, i + 1, end);
    for (uint32_t skipped = 0; skipped < number && alternatives.length; skipped++)
      str_cut(&alternatives, '|');
    buffer_add(&chosen, str_slice(text, copied, i));
    buffer_add(&chosen, str_cut(&alternatives, '|'));
    copied = end + 1;
    i = end;
  }
  if (!copied)
    return text;
  buffer_add(&chosen, str_from(text, copied));
  return buffer_str(&chosen);
}

typedef struct Splitter {
  const Target *target;
  const TdRecord *record;
  Str text;
  Words *words;
  size_t previous_end;
} Splitter;

static void add_word(Splitter *s, size_t start, size_t end, bool stands_alone) {
  Word word = {.text = str_slice(s->text, start, end),
               .stands_alone = stands_alone,
               .gap = str_slice(s->text, s->previous_end, start)};
  s->previous_end = end;
  if (word.text.length > 1 && word.text.data[0] == '$' &&
      !isdigit((unsigned char)word.text.data[1])) {
    bool braced = word.text.data[1] == '{';
    word.operand = str_slice(word.text, 1 + braced, word.text.length - braced);
    if (!word.operand.length)
      target_fail(s->target, s->record, "the asm string has '${}' with no name in it");
    if (memchr(word.text.data, ':', word.text.length))
      target_fail(s->target, s->record,
                  "the operand modifier in %.*s cannot be parsed; set isCodeGenOnly if this "
                  "is not for the assembler",
                  STR_ARG(word.text));
  }
  td_charge(s->target->records, 1 + s->words->count);
  VEC_PUSH(s->target->arena, s->words, word);
}

// The end of the word that goes on at `position`.
static size_t word_end(const Syntax *syntax, Str text, size_t position) {
  while (position < text.length && !syntax->roles[(unsigned char)text.data[position]] &&
         text.data[position] != '$' && text.data[position] != '\\')
    position++;
  return position;
}

static void split(Splitter *s, const Syntax *syntax) {
  Str text = s->text;
  bool alone = true;
  for (size_t i = 0, end; i < text.length; i = end) {
    uint8_t role = syntax->roles[(unsigned char)text.data[i]];
    end = i + 1;
    if (role == ROLE_SEPARATOR || role == ROLE_TOKEN) {
      if (role == ROLE_TOKEN)
        add_word(s, i, end, alone);
      alone = true;
      continue;
    }
    if (!role && text.data[i] == '\\') {
      if (end == text.length)
        target_fail(s->target, s->record, "the asm string ends in a backslash");
      add_word(s, end, end + 1, alone);
      end++;
    } else if (!role && str_starts_with(str_from(text, i), STR("${"))) {
      const char *brace = memchr(text.data + i, '}', text.length - i);
      if (!brace)
        target_fail(s->target, s->record, "a '${' in the asm string is not closed");
      end = brace - text.data + 1;
      add_word(s, i, end, alone);
    } else {
      // A break character begins a word; the word before it is then a mere prefix.
      bool is_dollar = !role && text.data[i] == '$';
      if (is_dollar && end < text.length &&
          syntax->roles[(unsigned char)text.data[end]] == ROLE_BREAK)
        end++;
      end = word_end(syntax, text, end);
      if (is_dollar && end == i + 1)
        continue;
      uint8_t next = end < text.length ? syntax->roles[(unsigned char)text.data[end]] : 0;
      bool is_prefix = next == ROLE_BREAK || (!next && end < text.length && text.data[end] == '\\');
      add_word(s, i, end, alone && !is_prefix);
    }
    alone = false;
  }
}

void syntax_split(const Target *target, const Syntax *syntax, const TdRecord *record,
                  Words *words) {
  Str text = choose_alternatives(target, record, target_string(target, record, "AsmString"),
                                 syntax->number);
  if (memchr(text.data, '\n', text.length))
    target_fail(target, record,
                "an asm string of several lines cannot be parsed; set isCodeGenOnly if this is "
                "not for the assembler");
  if (syntax->comment_delimiter.length && str_contains(text, syntax->comment_delimiter))
    target_fail(target, record, "the asm string holds '%s', which begins a comment",
                syntax->comment_delimiter.data);
  words->count = 0;
  split(&(Splitter){target, record, text, words, 0}, syntax);
  if (!words->count)
    target_fail(target, record,
                "'%s' has an empty asm string; set isCodeGenOnly if it is not for the assembler",
                record->name.data);
}
