// TableGen text cut into tokens, for changing it. Unlike the front end's lexer, this takes any
// bytes and follows no include.
#pragma once

#include "impl/support/str.h"

typedef struct TextToken {
  Str text;
  size_t closer; // the index of the bracket that closes this one; 0 for other tokens
} TextToken;

typedef VEC(TextToken) TextTokens;

// Comments and space are left out.
TextTokens tokens_split(Arena *arena, Str text);

// Adds each bang operator in the text, once.
void tokens_add_operators(Arena *arena, Str text, Names *operators);
