// The operators on strings.
#include <inttypes.h>

#include "impl/tablegen/fold.h"

static void add_text(TdContext *cx, Str text) {
  td_spend(cx, text.length / TD_BYTES_IN_STEP);
  buffer_add(&cx->text, text);
  if (cx->text.count >= TD_WEIGHT_LIMIT)
    td_fail_limit(cx, 0, "a string passes the limit of %d MiB", TD_WEIGHT_LIMIT >> 20);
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
  td_spend(cx, list->count);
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
  td_spend(call->site.cx, text.length / TD_BYTES_IN_STEP);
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
    td_spend(cx, 1 + old.length / TD_BYTES_IN_STEP);
    text = str_from(text, offset + old.length);
  }
  add_text(cx, text);
  return td_string(cx, buffer_str(&cx->text));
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
