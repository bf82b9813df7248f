// POSIX extended regular expressions, for !match and !instances. They are rewritten for PCRE2,
// whose work can be counted: the C library's takes time and memory without bound.
#include <ctype.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "impl/tablegen/fold.h"

enum { REPEAT_LIMIT = 255, NAMED_GROUPS = 9 };

typedef struct TdPatterns {
  Map compiled;
  pcre2_compile_context *compiling;
  pcre2_match_context *matching;
  pcre2_match_data *scratch;
} TdPatterns;

typedef struct Rewriter {
  Str rest;
  Buffer out;
  VEC(size_t) open_groups;
  size_t group_count;
  unsigned closed_groups; // a bit for each that a backslash can name
} Rewriter;

static int peek(const Rewriter *r, size_t ahead) {
  return ahead < r->rest.length ? (unsigned char)r->rest.data[ahead] : EOF;
}

static int take(Rewriter *r) {
  int c = peek(r, 0);
  r->rest = str_from(r->rest, c != EOF);
  return c;
}

static bool accept(Rewriter *r, const char *text) {
  return str_consume(&r->rest, str_of(text));
}

static bool copy(Rewriter *r, const char *text) {
  bool found = accept(r, text);
  buffer_add_text(&r->out, found ? text : "");
  return found;
}

static bool add_literal(Rewriter *r, int c) {
  buffer_format(&r->out, "\\x%02x", (unsigned char)c);
  return c != EOF;
}

// A character, also as [.c.] or [=c=]; EOF if it is malformed.
static int take_member(Rewriter *r) {
  const char *end = accept(r, "[.") ? ".]" : accept(r, "[=") ? "=]" : "";
  int c = take(r);
  return accept(r, end) ? c : EOF;
}

static bool copy_class(Rewriter *r) {
  static const char *const CLASSES[] = {"[:alnum:]", "[:alpha:]", "[:blank:]", "[:cntrl:]",
                                        "[:digit:]", "[:graph:]", "[:lower:]", "[:print:]",
                                        "[:punct:]", "[:space:]", "[:upper:]", "[:xdigit:]"};
  for (size_t i = 0; i < COUNT_OF(CLASSES); i++)
    if (copy(r, CLASSES[i]))
      return true;
  return false;
}

// After the '['. PCRE2 itself refuses a range that runs backwards.
static bool rewrite_brackets(Rewriter *r) {
  copy(r, "^");
  for (bool first = true; first || !copy(r, "]"); first = false) {
    if (str_starts_with(r->rest, STR("[:"))) {
      if (!copy_class(r))
        return false;
    } else if ((!first && peek(r, 0) == '-' && peek(r, 1) != ']') ||
               !add_literal(r, take_member(r)) ||
               (peek(r, 1) != ']' && copy(r, "-") && !add_literal(r, take_member(r)))) {
      return false;
    }
  }
  return true;
}

static bool copy_count(Rewriter *r) {
  int count = 0;
  while (isdigit(peek(r, 0)) && count <= REPEAT_LIMIT) {
    count = count * 10 + peek(r, 0) - '0';
    buffer_add_char(&r->out, (char)take(r));
  }
  return count <= REPEAT_LIMIT;
}

static bool at_repeat(const Rewriter *r) {
  int c = peek(r, 0);
  return c == '*' || c == '+' || c == '?' || (c == '{' && isdigit(peek(r, 1)));
}

static bool rewrite_repeat(Rewriter *r) {
  if (!copy(r, "{"))
    return copy(r, "*") || copy(r, "+") || copy(r, "?");
  return copy_count(r) && (!copy(r, ",") || copy_count(r)) && copy(r, "}");
}

static bool close_group(Rewriter *r) {
  if (!r->open_groups.count)
    return false;
  size_t number = r->open_groups.items[--r->open_groups.count];
  r->closed_groups |= number <= NAMED_GROUPS ? 1U << number : 0;
  return true;
}

static bool rewrite_escape(Rewriter *r) {
  int c = take(r);
  if (c < '1' || c > '9')
    return add_literal(r, c);
  buffer_format(&r->out, "\\g{%c}", c);
  return r->closed_groups >> (c - '0') & 1;
}

static bool rewrite_atom(Rewriter *r) {
  if (accept(r, "$"))
    buffer_add_text(&r->out, "(?:\\z)");
  else if (copy(r, "[[:<:]]") || copy(r, "[[:>:]]") || copy(r, "."))
    return true;
  else if (copy(r, "["))
    return rewrite_brackets(r);
  else if (copy(r, ")"))
    return close_group(r);
  else
    return accept(r, "\\") ? rewrite_escape(r) : add_literal(r, take(r));
  return true;
}

// What POSIX leaves undefined is refused: an empty alternative, and a repeat of no atom.
static bool rewrite(Rewriter *r) {
  bool empty = true;
  while (r->rest.length) {
    if (at_repeat(r) || (empty && (peek(r, 0) == '|' || peek(r, 0) == ')')))
      return false;
    if (copy(r, "(")) {
      VEC_PUSH(r->out.arena, &r->open_groups, ++r->group_count);
      empty = peek(r, 0) != ')';
    } else if (!(empty = copy(r, "|")) && !copy(r, "^") &&
               (!rewrite_atom(r) || (at_repeat(r) && !rewrite_repeat(r)))) {
      return false;
    }
  }
  return !empty;
}

// All of PCRE2's memory is the arena's, so a limit may end the run in the middle of a match.
static void *allocate(size_t size, void *arena) {
  return arena_alloc(arena, size);
}

static void leave(void *memory, void *arena) {
  (void)memory, (void)arena;
}

static int count_step(pcre2_callout_block *progress, void *cx) {
  (void)progress;
  td_spend(cx, 1);
  return 0;
}

static TdPatterns *patterns_of(TdContext *cx) {
  if (cx->patterns)
    return cx->patterns;
  pcre2_general_context *memory = pcre2_general_context_create(allocate, leave, cx->arena);
  TdPatterns *patterns = ARENA_NEW(cx->arena, TdPatterns);
  patterns->compiling = pcre2_compile_context_create(memory);
  patterns->matching = pcre2_match_context_create(memory);
  patterns->scratch = pcre2_match_data_create(1, memory);
  pcre2_set_callout(patterns->matching, count_step, cx);
  return cx->patterns = patterns;
}

static pcre2_code *compile(TdContext *cx, const TdValue *pattern) {
  td_spend(cx, pattern->count);
  Rewriter r = {.rest = td_text(pattern), .out.arena = cx->arena};
  int error = 0;
  size_t offset;
  pcre2_code *code = rewrite(&r) ? pcre2_compile((PCRE2_SPTR)r.out.items, r.out.count,
                                                 PCRE2_DOTALL | PCRE2_AUTO_CALLOUT, &error, &offset,
                                                 cx->patterns->compiling)
                                 : NULL;
  if (error == PCRE2_ERROR_PATTERN_TOO_LARGE || error == PCRE2_ERROR_PARENTHESES_NEST_TOO_DEEP)
    td_fail_limit(cx, 0, "the regular expression %s passes the limit on size",
                  td_show(cx, pattern));
  if (!code)
    td_fail(cx, 0, "%s is not a valid regular expression", td_show(cx, pattern));
  return code;
}

bool td_matches(TdContext *cx, const TdValue *pattern, Str text) {
  TdPatterns *patterns = patterns_of(cx);
  MapEntry *entry = map_entry(cx->arena, &patterns->compiled, td_text(pattern));
  if (!entry->value)
    entry->value = compile(cx, pattern);
  td_spend(cx, (text.length + pattern->count) / TD_BYTES_IN_STEP);
  int result = pcre2_match(entry->value, (PCRE2_SPTR)text.data, text.length, 0, 0,
                           patterns->scratch, patterns->matching);
  if (result < PCRE2_ERROR_NOMATCH)
    td_fail_limit(cx, 0, "matching %s passes the limit on backtracking", td_show(cx, pattern));
  return result != PCRE2_ERROR_NOMATCH;
}
