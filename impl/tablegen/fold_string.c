// The operators on strings.
#include <inttypes.h>
#include <regex.h>

#include "impl/tablegen/fold.h"

static void add_text(TdContext *cx, Str text) {
  buffer_add(&cx->text, text);
  if (cx->text.count >= TD_WEIGHT_LIMIT)
    td_fail(cx, 0, "a string passes the limit of %d MiB", TD_WEIGHT_LIMIT >> 20);
}

static const TdValue *concatenate(TdContext *cx, const TdValue *a, const TdValue *b) {
  if (!b->count && a->is_code >= b->is_code)
    return a;
  if (!a->count && b->is_code >= a->is_code)
    return b;
  add_text(cx, td_text(a));
  add_text(cx, td_text(b));
  return td_string_as(cx, buffer_str(&cx->text), a->is_code || b->is_code);
}

static const TdValue *interleave(TdContext *cx, const TdValue *list, Str separator) {
  bool is_code = false;
  for (uint32_t i = 0; i < list->count; i++) {
    const TdValue *item = list->items[i];
    int64_t integer;
    if (i)
      add_text(cx, separator);
    if (item->kind == TD_STRING)
      add_text(cx, td_text(item));
    else if (td_number(item, &integer))
      buffer_add_int(&cx->text, integer);
    else
      return NULL;
    is_code |= i && item->is_code;
  }
  return td_string_as(cx, buffer_str(&cx->text), is_code);
}

static Str text_from(const TdCall *call, const TdValue *start) {
  Str text = td_text(call->items[0]);
  if ((uint64_t)start->integer > text.length)
    td_fail(call->site.cx, 0, "!%s starts at %" PRId64 ", which is out of range 0...%zu",
            TD_OPERATORS[call->shape.op].name, start->integer, text.length);
  return str_from(text, (size_t)start->integer);
}

static const TdValue *substring(const TdCall *call) {
  const TdValue *start = call->items[1], *length = call->items[2];
  if (start->kind != TD_INT || length->kind != TD_INT)
    return NULL;
  Str text = text_from(call, start);
  if (length->integer < 0)
    td_fail(call->site.cx, 0, "!substr has the negative length %" PRId64, length->integer);
  if ((uint64_t)length->integer < text.length)
    text.length = (size_t)length->integer;
  return td_string_as(call->site.cx, text, call->items[0]->is_code);
}

static const char *search(Str text, Str part) {
  return memmem(text.data, text.length, part.data, part.length);
}

static const TdValue *find(const TdCall *call) {
  if (call->items[1]->kind != TD_STRING || call->items[2]->kind != TD_INT)
    return NULL;
  Str text = td_text(call->items[0]);
  td_spend(call->site.cx, text.length / 32);
  const char *found = search(text_from(call, call->items[2]), td_text(call->items[1]));
  return td_int(call->site.cx, found ? found - text.data : -1);
}

static const TdValue *change_case(TdContext *cx, Str text, char from, char to) {
  add_text(cx, text);
  VEC_FOR (c, &cx->text)
    if (*c >= from && *c < from + 26)
      *c = (char)(*c - from + to);
  return td_string(cx, buffer_str(&cx->text));
}

const TdValue *td_replace_text(TdContext *cx, Str old, Str new, Str text) {
  if (!old.length)
    td_fail(cx, 0, "!subst cannot replace the empty string");
  cx->text.count = 0;
  for (const char *found; (found = search(text, old));) {
    size_t offset = (size_t)(found - text.data);
    add_text(cx, str_slice(text, 0, offset));
    add_text(cx, new);
    text = str_from(text, offset + old.length);
  }
  add_text(cx, text);
  return td_string(cx, buffer_str(&cx->text));
}

// The C library copies a counted group once for each count, and recurses into groups.
static bool is_too_large(Str pattern) {
  enum { SIZE_LIMIT = 1 << 16, GROUP_LIMIT = 1000 };
  uint64_t size = pattern.length, groups = 0;
  for (size_t i = 0; i < pattern.length && size <= SIZE_LIMIT; i++) {
    groups += pattern.data[i] == '(';
    if (pattern.data[i] != '{')
      continue;
    uint64_t count = 0;
    for (char c; (c = pattern.data[i + 1]) == ',' || (c >= '0' && c <= '9'); i++)
      count = c == ','             ? count / 1000
              : count > SIZE_LIMIT ? count
                                   : count * 10 + (uint64_t)(c - '0');
    size = i && strchr(pattern.data, '(') ? size * (count + 1) : size + count;
  }
  return size > SIZE_LIMIT || groups > GROUP_LIMIT;
}

// In POSIX, a backslash before a letter or < > ` ' only quotes it; the C library has extensions.
static const char *without_extensions(TdContext *cx, Str pattern) {
  Buffer plain = {.arena = cx->arena};
  bool in_brackets = false;
  for (size_t i = 0; i < pattern.length; i++) {
    char c = pattern.data[i];
    if (c == '\\' && !in_brackets && i + 1 < pattern.length) {
      c = pattern.data[++i];
      if (!strchr("wWsSbB<>`'", c))
        buffer_add_char(&plain, '\\');
    } else if (c == '[' || c == ']') {
      in_brackets = c == '[';
    }
    buffer_add_char(&plain, c);
  }
  return buffer_text(&plain);
}

bool td_matches(TdContext *cx, const TdValue *pattern, Str text) {
  MapEntry *entry = map_entry(cx->arena, &cx->patterns, td_text(pattern));
  if (!entry->value) {
    regex_t *compiled = ARENA_NEW(cx->arena, regex_t);
    if (is_too_large(entry->key))
      td_fail(cx, 0, "the regular expression %s passes the limit on size", td_show(cx, pattern));
    if (!pattern->count ||
        regcomp(compiled, without_extensions(cx, entry->key), REG_EXTENDED | REG_NOSUB))
      td_fail(cx, 0, "%s is not a valid regular expression", td_show(cx, pattern));
    entry->value = compiled;
  }
  td_spend(cx, text.length);
  return regexec(entry->value, text.data, 0, NULL, 0) == 0;
}

void td_free_patterns(TdContext *cx) {
  VEC_FOR (entry, &cx->patterns.entries)
    if (entry->value)
      regfree(entry->value);
  cx->patterns = (Map){0};
}

const TdValue *td_fold_string(const TdCall *call) {
  TdContext *cx = call->site.cx;
  TdOperator op = call->shape.op;
  const TdValue *first = call->items[0], *last = call->items[call->count - 1];
  if (first->kind != (op == TD_OP_INTERLEAVE ? TD_LIST : TD_STRING) ||
      (call->count == 2 && last->kind != TD_STRING))
    return NULL;
  cx->text.count = 0;
  switch (op) {
  case TD_OP_STRCONCAT:
    return concatenate(cx, first, last);
  case TD_OP_INTERLEAVE:
    return interleave(cx, first, td_text(last));
  case TD_OP_SUBSTR:
    return substring(call);
  case TD_OP_FIND:
    return find(call);
  case TD_OP_TOLOWER:
    return change_case(cx, td_text(first), 'A', 'a');
  case TD_OP_TOUPPER:
    return change_case(cx, td_text(first), 'a', 'A');
  default:
    return cx->bit[td_matches(cx, last, td_text(first))];
  }
}
