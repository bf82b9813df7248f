// A rough reading of a statement's operands, enough to find its symbols and to group faults.
#pragma once

#include "impl/support/buffer.h"

typedef enum {
  TOKEN_END,
  TOKEN_REGISTER,
  TOKEN_NUMBER,
  TOKEN_NAME,     // a symbol, "." or a numeric label such as "1f"
  TOKEN_OPERATOR, // "%hi"
  TOKEN_STRING,   // or a character constant
  TOKEN_OTHER,    // one character
} TokenKind;

typedef struct Token {
  TokenKind kind;
  Str text;
} Token;

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline bool is_name_character(char c) {
  return (unsigned)((c | 0x20) - 'a') < 26 || is_digit(c) || c == '_' || c == '.' || c == '$' ||
         c & 0x80;
}

// The length of the string or character constant that `text` starts with. It ends with its line.
size_t quoted_length(Str text);

// Each takes from the front of `rest`.
Token operands_next(Str *rest);
bool operands_next_name(Str *rest, Str *name);

// The kinds of the operands without their values: "reg,reloc(reg)".
void operands_shape(Str operands, Buffer *out);

// Appends `text`, with each token that is `word` replaced.
void operands_rename(Str text, Str word, Str replacement, Buffer *out);
