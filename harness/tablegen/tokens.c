// TableGen text cut into tokens.
#include "harness/tablegen/tokens.h"

#include <ctype.h>

static size_t length_through(Str text, size_t from, Str end) {
  const char *found = memmem(text.data + from, text.length - from, end.data, end.length);
  return found ? (size_t)(found - text.data) + end.length : text.length;
}

static bool is_word_character(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

static size_t token_length(Str text) {
  size_t length = 1;
  if (str_starts_with(text, STR("//")))
    return length_through(text, 2, STR("\n"));
  if (str_starts_with(text, STR("/*")))
    return length_through(text, 2, STR("*/"));
  if (str_starts_with(text, STR("[{")))
    return length_through(text, 2, STR("}]"));
  if (str_starts_with(text, STR("...")))
    return 3;
  if (text.data[0] == '"') {
    while (length < text.length && text.data[length] != '"' && text.data[length] != '\n')
      length += text.data[length] == '\\' ? 2 : 1;
    return length < text.length ? length + 1 : text.length;
  }
  if (is_word_character(text.data[0]) || (text.data[0] && strchr("!$-", text.data[0])))
    while (length < text.length && is_word_character(text.data[length]))
      length++;
  return length;
}

TextTokens tokens_split(Arena *arena, Str text) {
  static const char OPENERS[] = "([{<", CLOSERS[] = ")]}>";
  TextTokens tokens = {0};
  VEC(size_t) open = {0};
  while (text.length) {
    Str token = str_slice(text, 0, token_length(text));
    char first = token.data[0];
    text = str_from(text, token.length);
    if (isspace((unsigned char)first) || (first == '/' && token.length > 1))
      continue;
    const char *closer = first ? strchr(CLOSERS, first) : NULL;
    if (token.length == 1 && first && strchr(OPENERS, first))
      VEC_PUSH(arena, &open, tokens.count);
    else if (closer && open.count &&
             tokens.items[VEC_LAST(&open)].text.data[0] == OPENERS[closer - CLOSERS])
      tokens.items[open.items[--open.count]].closer = tokens.count;
    VEC_PUSH(arena, &tokens, (TextToken){token, 0});
  }
  return tokens;
}

void tokens_add_operators(Arena *arena, Str text, Names *operators) {
  TextTokens tokens = tokens_split(arena, text);
  VEC_FOR (token, &tokens)
    if (token->text.data[0] == '!' && token->text.length > 1)
      names_add(arena, operators, str_copy(arena, token->text));
}
