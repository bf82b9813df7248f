// Text to tokens, through the preprocessor and `include`.
#pragma once

#include "impl/tablegen/intern.h"
#include "impl/tablegen/operator.h"

// Punctuation is its own character.
typedef enum {
  TD_TOKEN_END,
  TD_TOKEN_NAME = 128,
  TD_TOKEN_DAG_NAME, // $name
  TD_TOKEN_INT,
  TD_TOKEN_BINARY, // 0b101, which is bits
  TD_TOKEN_STRING,
  TD_TOKEN_CODE,
  TD_TOKEN_OPERATOR,
  TD_TOKEN_ELLIPSIS,
  // Keywords
  TD_TOKEN_ASSERT,
  TD_TOKEN_BIT,
  TD_TOKEN_BITS,
  TD_TOKEN_CLASS,
  TD_TOKEN_CODE_TYPE,
  TD_TOKEN_DAG,
  TD_TOKEN_DEF,
  TD_TOKEN_DEFM,
  TD_TOKEN_DEFSET,
  TD_TOKEN_DEFTYPE,
  TD_TOKEN_DEFVAR,
  TD_TOKEN_DUMP,
  TD_TOKEN_ELSE,
  TD_TOKEN_FALSE,
  TD_TOKEN_FIELD,
  TD_TOKEN_FOREACH,
  TD_TOKEN_IF,
  TD_TOKEN_IN,
  TD_TOKEN_INCLUDE,
  TD_TOKEN_INT_TYPE,
  TD_TOKEN_LET,
  TD_TOKEN_LIST,
  TD_TOKEN_MULTICLASS,
  TD_TOKEN_STRING_TYPE,
  TD_TOKEN_THEN,
  TD_TOKEN_TRUE,
} TdTokenKind;

typedef struct TdToken {
  int kind; // a TdTokenKind or a character
  TdOperator op;
  Location location;
  const TdValue *value; // of a name or a literal
} TdToken;

typedef struct TdConditional {
  Location location;
  bool active, seen_else;
} TdConditional;

typedef struct TdOpenFile {
  const Source *source;
  const char *next, *end;
  size_t outer_conditionals;
} TdOpenFile;

typedef struct TdLexer {
  TdContext *cx;
  TdToken token;
  TdOpenFile file;
  VEC(TdOpenFile) includers;
  VEC(TdConditional) conditionals;
  bool at_line_start; // nothing but space and comments precede `file.next` on its line
} TdLexer;

// Reads the first token.
void td_lexer_start(TdLexer *lexer, TdContext *cx, const Source *source);
void td_advance(TdLexer *lexer);
// A token's kind, for a message.
const char *td_token_name(TdContext *cx, int kind);

// Between the lexer and the preprocessor.

static inline Location td_lexer_location(const TdLexer *lexer, const char *pointer) {
  return source_location(lexer->file.source, pointer);
}

const char *td_skip_name(const char *next);
// `next` is at "/*".
const char *td_skip_comment(TdLexer *lexer, const char *next);
const char *td_end_of_line(const TdLexer *lexer, const char *next);

void td_define_macros(TdContext *cx);
// `file.next` is at a `#` that starts a line. If that is a directive, carries it out and skips
// whatever it switches off.
bool td_preprocess(TdLexer *lexer);
// At the end of a file.
void td_close_conditionals(TdLexer *lexer);
