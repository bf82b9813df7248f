// The arguments of macros and of `.irp`, which commas or blanks part.
#include <stdio.h>

#include "impl/mips/core/state.h"

static bool is_wordlike(char c) {
  return char_is(c, CHAR_NAME) || c == '"' || c == '\'' || c == '\\';
}

const char *squeeze_blanks(Assembler *as, const char *text) {
  Buffer *scratch = &as->core->scratch;
  // A character constant becomes its code, which takes at most twice the room.
  scratch->count = 0;
  VEC_RESERVE(as->arena, scratch, 2 * strlen(text) + 1 + STATEMENT_SLACK);
  char *start = scratch->items, *out = start;
  while (*text) {
    if (char_is(*text, CHAR_BLANK)) {
      while (char_is(*text, CHAR_BLANK))
        text++;
      if (out > start && is_wordlike(out[-1]) && is_wordlike(*text))
        *out++ = ' ';
    } else if (*text == '"') {
      const char *end = skip_string(text);
      out = mempcpy(out, text, (size_t)(end - text));
      text = end;
    } else if (*text == '\'') {
      out += sprintf(out, "%u", read_character(&text));
    } else {
      *out++ = *text++;
    }
  }
  *out = '\0';
  return start;
}

// The next two remove quoting in place: the text is squeeze_blanks()'s own copy.

static Str quoted_argument(Cursor *cursor) {
  char *start = (char *)cursor->at, *out = start;
  const char *at = start + 1;
  for (; *at && (*at != '"' || at[1] == '"'); *out++ = *at++) {
    if (*at == '"')
      at++;
    else if (*at == '\\' && at[1])
      *out++ = *at++;
  }
  cursor->at = at + (*at == '"');
  return (Str){start, (size_t)(out - start)};
}

// `<text>`, in which `!` takes the next character as it is.
static Str bracketed_argument(Cursor *cursor) {
  char *start = (char *)cursor->at, *out = start;
  const char *at = start + 1;
  for (size_t depth = 0; *at && (*at != '>' || depth); *out++ = *at++) {
    if (*at == '!' && at[1])
      at++;
    else if (*at == '<' || *at == '>')
      depth += *at == '<' ? 1 : (size_t)-1;
  }
  cursor->at = at + (*at == '>');
  return (Str){start, (size_t)(out - start)};
}

static Str computed_argument(Assembler *as, Cursor *cursor) {
  int64_t number = 0;
  cursor->at++;
  parse_constant(as, cursor, &number);
  return str_of(str_format(as->arena, "%lld", (long long)number));
}

Str parse_argument(Assembler *as, Cursor *cursor) {
  bool alternate = as->core->alternate_macros;
  char first = cursor_peek(cursor);
  if (first == '"' && !alternate)
    return quoted_argument(cursor);
  if (first == '<' && alternate)
    return bracketed_argument(cursor);
  if (first == '%' && alternate)
    return computed_argument(as, cursor);
  const char *start = cursor->at, *at = start;
  // Brackets protect blanks, but not commas.
  for (size_t depth = 0; *at && *at != ',' && (*at != ' ' || depth);) {
    if (*at == '(' || *at == '[')
      depth++;
    else if ((*at == ')' || *at == ']') && depth)
      depth--;
    at = *at == '"' ? skip_string(at) : at + 1;
  }
  cursor->at = at;
  return (Str){start, (size_t)(at - start)};
}
