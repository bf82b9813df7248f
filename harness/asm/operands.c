// Tokens and shapes of operands.
#include "harness/asm/operands.h"

size_t quoted_length(Str text) {
  size_t at = 1;
  bool is_string = text.data[0] == '"';
  while (at < text.length && text.data[at] != '\n') {
    char c = text.data[at++];
    if (c == '\\' && at < text.length && text.data[at] != '\n')
      at++;
    if (is_string && c == '"')
      break;
    if (!is_string)
      return at + (at < text.length && text.data[at] == '\'');
  }
  return at;
}

// The kind of register that `name` is, without its `$`; NULL if it is a symbol.
static const char *register_kind(Str name) {
  static const struct {
    const char *prefix, *kind;
  } NUMBERED[] = {{"", "reg"},  {"f", "fpr"},  {"fcc", "fcc"}, {"cc", "fcc"}, {"ac", "acc"},
                  {"w", "vec"}, {"a", "reg"},  {"v", "reg"},   {"t", "reg"},  {"s", "reg"},
                  {"k", "reg"}, {"ta", "reg"}, {"kt", "reg"}};
  static const char *const NAMED[] = {"zero", "at", "AT", "gp", "sp", "fp", "ra", "pc"};
  Str prefix = name;
  while (prefix.length && is_digit(prefix.data[prefix.length - 1]))
    prefix.length--;
  for (size_t i = 0; prefix.length < name.length && i < COUNT_OF(NUMBERED); i++)
    if (str_is(prefix, NUMBERED[i].prefix))
      return NUMBERED[i].kind;
  for (size_t i = 0; i < COUNT_OF(NAMED); i++)
    if (str_is(name, NAMED[i]))
      return "reg";
  return NULL;
}

static TokenKind word_kind(Str word) {
  if (word.data[0] == '$' && register_kind(str_from(word, 1)))
    return TOKEN_REGISTER;
  size_t digits = 0;
  while (digits < word.length && is_digit(word.data[digits]))
    digits++;
  bool is_label = digits + 1 == word.length && strchr("fb", word.data[digits]);
  return digits && !is_label ? TOKEN_NUMBER : TOKEN_NAME;
}

Token operands_next(Str *rest) {
  size_t start = 0;
  while (start < rest->length && (unsigned char)rest->data[start] <= ' ')
    start++;
  Str text = str_from(*rest, start);
  if (!text.length)
    return (Token){TOKEN_END, text};
  Token token = {TOKEN_OTHER, {text.data, 1}};
  char first = text.data[0];
  bool is_operator =
      first == '%' && text.length > 1 && (unsigned)((text.data[1] | 0x20) - 'a') < 26;
  if (first == '"' || first == '\'') {
    token = (Token){TOKEN_STRING, {text.data, quoted_length(text)}};
  } else if (is_operator || is_name_character(first)) {
    while (token.text.length < text.length && is_name_character(text.data[token.text.length]))
      token.text.length++;
    token.kind = is_operator ? TOKEN_OPERATOR : word_kind(token.text);
  }
  *rest = str_from(text, token.text.length);
  return token;
}

bool operands_next_name(Str *rest, Str *name) {
  Token token;
  do
    token = operands_next(rest);
  while (token.kind != TOKEN_END && token.kind != TOKEN_NAME);
  *name = token.text;
  return token.kind == TOKEN_NAME;
}

// Takes one operand and its comma. Returns false after the last.
static bool add_operand_shape(Str *rest, Buffer *out) {
  const char *value = "", *base = NULL;
  bool has_operator = false;
  Token token, previous = {.kind = TOKEN_END};
  while ((token = operands_next(rest)).kind != TOKEN_END && token.text.data[0] != ',') {
    bool in_brackets = previous.kind == TOKEN_OTHER && strchr("([", previous.text.data[0]);
    if (token.kind == TOKEN_REGISTER)
      *(in_brackets ? &base : &value) = register_kind(str_from(token.text, 1));
    else if (token.kind == TOKEN_OPERATOR)
      has_operator = true;
    else if (token.kind == TOKEN_NAME)
      value = "sym";
    else if (!*value && (token.kind == TOKEN_NUMBER || token.kind == TOKEN_STRING))
      value = "imm";
    previous = token;
  }
  buffer_add_text(out, has_operator ? "reloc" : base && !*value ? "imm" : value);
  if (base)
    buffer_format(out, "(%s)", base);
  return token.kind != TOKEN_END;
}

void operands_shape(Str operands, Buffer *out) {
  enum { MOST_OPERANDS = 6 };
  for (int i = 0; i < MOST_OPERANDS && add_operand_shape(&operands, out); i++)
    buffer_add_char(out, ',');
}

void operands_rename(Str text, Str word, Str replacement, Buffer *out) {
  const char *copied = text.data, *end = text.data + text.length;
  for (Token token; (token = operands_next(&text)).kind != TOKEN_END;) {
    if (!str_equal(token.text, word))
      continue;
    buffer_add_bytes(out, copied, (size_t)(token.text.data - copied));
    buffer_add(out, replacement);
    copied = token.text.data + word.length;
  }
  buffer_add_bytes(out, copied, (size_t)(end - copied));
}
