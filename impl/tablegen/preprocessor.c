// #define, #ifdef, #ifndef, #else and #endif.
#include "impl/tablegen/lexer.h"

typedef enum { DEFINE, IFDEF, IFNDEF, ELSE, ENDIF, NO_DIRECTIVE } Directive;

static const char *const DIRECTIVES[] = {"#define", "#ifdef", "#ifndef", "#else", "#endif"};

static bool is_macro_name(Str name) {
  return name.length && (name.data[0] < '0' || name.data[0] > '9') &&
         td_skip_name(name.data) == name.data + name.length;
}

void td_define_macros(TdContext *cx) {
  VEC_FOR (macro, &cx->options->macros) {
    if (!is_macro_name(str_of(*macro)))
      td_fail(cx, 0, "-D takes a name without a value, not '%s'", *macro);
    td_name(cx, str_of(*macro))->symbol->is_macro = true;
  }
}

static Directive directive_at(const char *next) {
  if (*next != '#')
    return NO_DIRECTIVE;
  const char *end = td_skip_name(next + 1);
  bool delimited = strchr(" \t\r\n", *end) || (*end == '/' && (end[1] == '/' || end[1] == '*'));
  Directive directive = DEFINE;
  while (directive != NO_DIRECTIVE &&
         !(delimited && str_is((Str){next, (size_t)(end - next)}, DIRECTIVES[directive])))
    directive++;
  return directive;
}

static const char *skip_blanks(TdLexer *lexer, const char *next, const char *blanks) {
  for (;;) {
    next += strspn(next, blanks);
    if (next[0] != '/' || next[1] != '*')
      return next;
    next = td_skip_comment(lexer, next);
  }
}

static TdSymbol *read_macro(TdLexer *lexer, Directive directive) {
  const char *start = lexer->file.next + strspn(lexer->file.next, " \t");
  lexer->file.next = td_skip_name(start);
  Str name = {start, (size_t)(lexer->file.next - start)};
  if (!is_macro_name(name))
    td_fail(lexer->cx, td_lexer_location(lexer, start), "expected a name after %s",
            DIRECTIVES[directive]);
  return td_name(lexer->cx, name)->symbol;
}

static void finish_line(TdLexer *lexer, Directive directive) {
  const char *next = skip_blanks(lexer, lexer->file.next, " \t");
  lexer->file.next = td_end_of_line(lexer, next);
  if (next != lexer->file.next && (next[0] != '/' || next[1] != '/'))
    td_fail(lexer->cx, td_lexer_location(lexer, next), "only a comment may follow %s",
            DIRECTIVES[directive]);
}

static bool is_active(const TdLexer *lexer, size_t depth) {
  return !depth || lexer->conditionals.items[depth - 1].active;
}

static void run_directive(TdLexer *lexer, Directive directive) {
  TdContext *cx = lexer->cx;
  Location location = td_lexer_location(lexer, lexer->file.next);
  size_t depth = lexer->conditionals.count;
  lexer->file.next += strlen(DIRECTIVES[directive]);
  if (directive == DEFINE) {
    TdSymbol *macro = read_macro(lexer, directive);
    if (macro->is_macro)
      diagnose(cx->diagnostics, SEVERITY_WARNING, location, "this macro is already defined");
    macro->is_macro = true;
  } else if (directive == IFDEF || directive == IFNDEF) {
    bool holds = read_macro(lexer, directive)->is_macro == (directive == IFDEF);
    VEC_PUSH(cx->arena, &lexer->conditionals,
             (TdConditional){location, holds && is_active(lexer, depth), false});
  } else if (depth == lexer->file.outer_conditionals) {
    td_fail(cx, location, "%s without #ifdef or #ifndef", DIRECTIVES[directive]);
  } else if (directive == ENDIF) {
    lexer->conditionals.count--;
  } else {
    TdConditional *conditional = &VEC_LAST(&lexer->conditionals);
    if (conditional->seen_else)
      td_fail(cx, location, "a second #else");
    conditional->seen_else = true;
    conditional->active = !conditional->active && is_active(lexer, depth - 1);
  }
  finish_line(lexer, directive);
}

bool td_preprocess(TdLexer *lexer) {
  Directive directive = directive_at(lexer->file.next);
  if (directive == NO_DIRECTIVE)
    return false;
  run_directive(lexer, directive);
  while (!is_active(lexer, lexer->conditionals.count) && lexer->file.next != lexer->file.end) {
    lexer->file.next = skip_blanks(lexer, lexer->file.next, " \t\r\n");
    directive = directive_at(lexer->file.next);
    if (directive == NO_DIRECTIVE || directive == DEFINE)
      lexer->file.next = td_end_of_line(lexer, lexer->file.next);
    else
      run_directive(lexer, directive);
  }
  return true;
}

void td_close_conditionals(TdLexer *lexer) {
  if (lexer->conditionals.count > lexer->file.outer_conditionals)
    td_fail(lexer->cx, VEC_LAST(&lexer->conditionals).location, "this has no #endif in its file");
}
