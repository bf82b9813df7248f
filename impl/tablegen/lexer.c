// Text to tokens.
#include "impl/tablegen/lexer.h"

#include <errno.h>
#include <stdlib.h>

#include "impl/support/spelling.h"

// In the order of their tokens.
static const char *const KEYWORDS[] = {
    "assert",  "bit",    "bits", "class", "code",       "dag",    "def",     "defm", "defset",
    "deftype", "defvar", "dump", "else",  "false",      "field",  "foreach", "if",   "in",
    "include", "int",    "let",  "list",  "multiclass", "string", "then",    "true"};

const char *td_token_name(TdContext *cx, int kind) {
  static const char *const NAMES[] = {"a name",   "a $name",      "a number",    "a number",
                                      "a string", "a code block", "an operator", "'...'"};
  if (kind >= TD_TOKEN_ASSERT)
    return str_format(cx->arena, "'%s'", KEYWORDS[kind - TD_TOKEN_ASSERT]);
  if (kind >= TD_TOKEN_NAME)
    return NAMES[kind - TD_TOKEN_NAME];
  return kind == TD_TOKEN_END ? "the end of the file" : str_format(cx->arena, "'%c'", kind);
}

static bool is_digit(char c) {
  return (unsigned)(c - '0') < 10;
}

static bool is_letter(char c) {
  return (unsigned)((c | 0x20) - 'a') < 26;
}

static bool is_hex_digit(char c) {
  return is_digit(c) || (unsigned)((c | 0x20) - 'a') < 6;
}

static bool starts_name(char c) {
  return is_letter(c) || c == '_';
}

const char *td_skip_name(const char *next) {
  static const uint64_t NAME_CHARACTERS[4] = {0x03ff000000000000, 0x07fffffe87fffffe};
  while (NAME_CHARACTERS[(unsigned char)*next >> 6] >> (*next & 63) & 1)
    next++;
  return next;
}

const char *td_end_of_line(const TdLexer *lexer, const char *next) {
  next += strcspn(next, "\r\n");
  while (!*next && next != lexer->file.end)
    next += 1 + strcspn(next + 1, "\r\n");
  return next;
}

const char *td_skip_comment(TdLexer *lexer, const char *next) {
  const char *start = next;
  size_t depth = 0;
  do {
    if (next == lexer->file.end)
      td_fail(lexer->cx, td_lexer_location(lexer, start), "this comment has no end");
    bool opens = next[0] == '/' && next[1] == '*', closes = next[0] == '*' && next[1] == '/';
    depth = depth + opens - closes;
    next += opens || closes ? 2 : 1;
  } while (depth);
  return next;
}

static void set_token(TdLexer *lexer, int kind, const TdValue *value, const char *end) {
  lexer->token.kind = kind;
  lexer->token.value = value;
  lexer->file.next = end;
}

static void lex_name(TdLexer *lexer, const char *start) {
  const char *end = td_skip_name(start + 1);
  const TdValue *name = td_name(lexer->cx, (Str){start, (size_t)(end - start)});
  set_token(lexer, name->symbol->keyword ? name->symbol->keyword : TD_TOKEN_NAME, name, end);
}

static void lex_binary(TdLexer *lexer, const char *digits) {
  TdContext *cx = lexer->cx;
  size_t mark = cx->stack.count, count = strspn(digits, "01");
  for (size_t i = count; i-- > 0;)
    td_push(cx, cx->bit[digits[i] == '1']);
  set_token(lexer, TD_TOKEN_BINARY, td_pop_bits(cx, mark), digits + count);
}

static void lex_number(TdLexer *lexer, const char *start) {
  if (start[0] == '0' && start[1] == 'b') {
    lex_binary(lexer, start + 2);
    return;
  }
  char *end;
  errno = 0;
  int base = start[0] == '0' && start[1] == 'x' ? 16 : 10;
  int64_t value = *start == '-' ? strtoll(start, &end, base) : (int64_t)strtoull(start, &end, base);
  if (errno)
    td_fail(lexer->cx, lexer->token.location, "this number does not fit in 64 bits");
  set_token(lexer, TD_TOKEN_INT, td_int(lexer->cx, value), end);
}

// A name may start with digits, as 8i8 does.
static bool is_number(const char *next) {
  while (is_digit(*next))
    next++;
  return !starts_name(*next) || (*next == 'x' && is_hex_digit(next[1])) ||
         (*next == 'b' && (next[1] == '0' || next[1] == '1'));
}

static void lex_string(TdLexer *lexer, const char *next) {
  static const char ESCAPES[] = "\\'\"tn", MEANINGS[] = "\\'\"\t\n";
  TdContext *cx = lexer->cx;
  cx->text.count = 0;
  for (;;) {
    size_t plain = strcspn(next, "\"\\\r\n");
    buffer_add_bytes(&cx->text, next, plain);
    next += plain;
    if (*next == '"')
      break;
    if (next == lexer->file.end || *next == '\r' || *next == '\n')
      td_fail(cx, lexer->token.location, "this string does not end on its line");
    if (!*next) {
      buffer_add_char(&cx->text, *next++);
      continue;
    }
    const char *escape = next[1] ? strchr(ESCAPES, next[1]) : NULL;
    if (!escape)
      td_fail(cx, td_lexer_location(lexer, next),
              "unknown escape; a string may hold \\\\, \\', \\\", \\t and \\n");
    buffer_add_char(&cx->text, MEANINGS[escape - ESCAPES]);
    next += 2;
  }
  set_token(lexer, TD_TOKEN_STRING, td_string(cx, buffer_str(&cx->text)), next + 1);
}

static void lex_code(TdLexer *lexer, const char *start) {
  TdContext *cx = lexer->cx;
  const char *end = memmem(start, (size_t)(lexer->file.end - start), "}]", 2);
  if (!end)
    td_fail(cx, lexer->token.location, "this code block has no '}]'");
  Str text = {start, (size_t)(end - start)};
  if (memchr(text.data, '\r', text.length)) {
    cx->text.count = 0;
    for (const char *c = start; c != end; c++)
      if (c[0] != '\r' || c[1] != '\n')
        buffer_add_char(&cx->text, *c);
    text = buffer_str(&cx->text);
  }
  set_token(lexer, TD_TOKEN_CODE, td_string_as(cx, text, true), end + 2);
}

static void lex_operator(TdLexer *lexer, const char *start) {
  const char *end = start;
  while (is_letter(*end))
    end++;
  Str word = {start, (size_t)(end - start)};
  lexer->token.op = td_name(lexer->cx, word)->symbol->op;
  set_token(lexer, TD_TOKEN_OPERATOR, NULL, end);
  if (lexer->token.op)
    return;
  Suggestion suggestion = {.word = word};
  for (size_t op = 0; op < TD_OP_COUNT; op++)
    if (TD_OPERATORS[op].name)
      suggestion_offer(&suggestion, str_of(TD_OPERATORS[op].name));
  if (suggestion.best.length)
    td_fail(lexer->cx, lexer->token.location, "unknown operator '!%.*s'; did you mean '!%.*s'?",
            STR_ARG(word), STR_ARG(suggestion.best));
  td_fail(lexer->cx, lexer->token.location, "unknown operator '!%.*s'", STR_ARG(word));
}

static void lex_token(TdLexer *lexer, const char *next) {
  TdContext *cx = lexer->cx;
  char c = *next;
  if (starts_name(c) || (is_digit(c) && !is_number(next))) {
    lex_name(lexer, next);
  } else if (is_digit(c) || ((c == '-' || c == '+') && is_digit(next[1]))) {
    lex_number(lexer, next);
  } else if (c == '"') {
    lex_string(lexer, next + 1);
  } else if (c == '[' && next[1] == '{') {
    lex_code(lexer, next + 2);
  } else if (c == '!') {
    lex_operator(lexer, next + 1);
  } else if (c == '$') {
    if (!starts_name(next[1]))
      td_fail(cx, lexer->token.location, "expected a name after '$'");
    const char *end = td_skip_name(++next);
    set_token(lexer, TD_TOKEN_DAG_NAME, td_string(cx, (Str){next, (size_t)(end - next)}), end);
  } else if (c == '.' && next[1] == '.' && next[2] == '.') {
    set_token(lexer, TD_TOKEN_ELLIPSIS, NULL, next + 3);
  } else if (c > ' ' && c < 0x7f) {
    set_token(lexer, c, NULL, next + 1);
  } else {
    td_fail(cx, lexer->token.location, "unexpected byte 0x%02x outside a string or a comment",
            (unsigned char)c);
  }
}

// Stops at a token or at the end of the current file.
static const char *skip_space(TdLexer *lexer) {
  for (const char *next = lexer->file.next;;) {
    while (*next == ' ' || *next == '\t')
      next++;
    if (*next == '\n' || *next == '\r') {
      lexer->at_line_start = true;
      next++;
    } else if (*next == '\f') {
      td_depart(lexer->cx, TD_DEPARTURE_FORM_FEED);
      next++;
    } else if (next[0] == '/' && next[1] == '/') {
      next = td_end_of_line(lexer, next);
    } else if (next[0] == '/' && next[1] == '*') {
      next = td_skip_comment(lexer, next);
    } else {
      lexer->file.next = next;
      if (*next != '#' || !lexer->at_line_start || !td_preprocess(lexer))
        return next;
      next = lexer->file.next;
    }
  }
}

static void open_file(TdLexer *lexer, const Source *source) {
  lexer->file = (TdOpenFile){source, source->text.data, source->text.data + source->text.length,
                             lexer->conditionals.count};
  lexer->at_line_start = true;
}

static void include(TdLexer *lexer) {
  TdContext *cx = lexer->cx;
  const char *next = skip_space(lexer), *problem;
  Location location = lexer->token.location = td_lexer_location(lexer, next);
  if (*next != '"')
    td_fail(cx, location, "expected a file name in quotes after 'include'");
  lex_string(lexer, next + 1);
  if (lexer->includers.count >= TD_INCLUDE_LIMIT)
    td_fail_limit(cx, location, "includes nest deeper than the limit of %d", TD_INCLUDE_LIMIT);
  const char *path = td_text(lexer->token.value).data;
  const Source *source =
      source_load(cx->diagnostics->sources, path, &cx->options->include_folders, &problem);
  if (!source)
    td_fail(cx, location, "cannot include '%s': %s", path, problem);
  td_spend(cx, 1000 + source->text.length / 4);
  names_add(cx->arena, &cx->records.included, source->name);
  VEC_PUSH(cx->arena, &lexer->includers, lexer->file);
  open_file(lexer, source);
}

void td_advance(TdLexer *lexer) {
  for (;;) {
    const char *next = skip_space(lexer);
    lexer->cx->here = lexer->token.location = td_lexer_location(lexer, next);
    lexer->at_line_start = false;
    if (next != lexer->file.end) {
      lex_token(lexer, next);
      if (lexer->token.kind != TD_TOKEN_INCLUDE)
        return;
      include(lexer);
      continue;
    }
    td_close_conditionals(lexer);
    if (!lexer->includers.count) {
      set_token(lexer, TD_TOKEN_END, NULL, next);
      return;
    }
    lexer->file = lexer->includers.items[--lexer->includers.count];
  }
}

void td_lexer_start(TdLexer *lexer, TdContext *cx, const Source *source) {
  *lexer = (TdLexer){.cx = cx};
  for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
    td_name(cx, str_of(KEYWORDS[i]))->symbol->keyword = (uint8_t)(TD_TOKEN_ASSERT + i);
  for (size_t op = 0; op < TD_OP_COUNT; op++)
    if (TD_OPERATORS[op].name)
      td_name(cx, str_of(TD_OPERATORS[op].name))->symbol->op = (uint8_t)op;
  td_name(cx, STR("getop"))->symbol->op = TD_OP_GETDAGOP;
  td_name(cx, STR("setop"))->symbol->op = TD_OP_SETDAGOP;
  td_define_macros(cx);
  open_file(lexer, source);
  td_advance(lexer);
}
