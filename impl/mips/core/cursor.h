// Reading one statement. Its text has no comments, ends in a NUL, and may be read up to
// STATEMENT_SLACK bytes past that. It lives only until the next statement is read.
#pragma once

#include "impl/support/str.h"

enum { STATEMENT_SLACK = 32 };

typedef struct Cursor {
  const char *at;
} Cursor;

enum { CHAR_BLANK = 1, CHAR_DIGIT = 2, CHAR_NAME_START = 4, CHAR_NAME = 8 };
extern const uint8_t CHAR_CLASSES[256];

// Names are made of letters, digits, `_`, `.`, `$` and bytes past ASCII.
static inline bool char_is(char c, unsigned classes) {
  return CHAR_CLASSES[(uint8_t)c] & classes;
}

static inline char char_lower(char c) {
  return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

// Skips blanks and returns the next character; NUL at the end of the statement.
static inline char cursor_peek(Cursor *cursor) {
  const char *at = cursor->at;
  while (char_is(*at, CHAR_BLANK))
    at++;
  cursor->at = at;
  return *at;
}

static inline bool cursor_accept(Cursor *cursor, char c) {
  if (cursor_peek(cursor) != c)
    return false;
  cursor->at++;
  return true;
}

// The run of name characters after any blanks, which may be empty or start with a digit.
static inline Str cursor_word(Cursor *cursor) {
  cursor_peek(cursor);
  const char *start = cursor->at, *end = start;
  while (char_is(*end, CHAR_NAME))
    end++;
  cursor->at = end;
  return (Str){start, (size_t)(end - start)};
}

// Takes the next word if it is `word`.
static inline bool cursor_accept_word(Cursor *cursor, const char *word) {
  Cursor after = *cursor;
  if (!str_is(cursor_word(&after), word))
    return false;
  *cursor = after;
  return true;
}

// Takes all that is left, without the blanks around it.
static inline Str cursor_rest(Cursor *cursor) {
  Str rest = str_of(cursor->at);
  cursor->at += rest.length;
  return str_trim(rest);
}
