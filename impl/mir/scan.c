// The smallest parts of MIR's text: blanks, comments, numbers, names and strings.
#include <ctype.h>
#include <inttypes.h>

#include "impl/mir/parser.h"

enum { D = CHAR_DIGIT | CHAR_REGISTER | CHAR_NAME, L = CHAR_LETTER | CHAR_REGISTER | CHAR_NAME };
const uint8_t mir_char_classes[256] = {
    ['0' ... '9'] = D,
    ['A' ... 'Z'] = L,
    ['a' ... 'z'] = L,
    ['_'] = L,
    ['-'] = CHAR_REGISTER | CHAR_NAME,
    ['$'] = CHAR_REGISTER | CHAR_NAME,
    ['.'] = CHAR_NAME,
};

void mir_fail(Parser *p, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vdiagnose(p->diagnostics, SEVERITY_ERROR, location, format, arguments);
  va_end(arguments);
  if (p->status == MIR_ACCEPTED)
    p->status = MIR_REJECTED;
  arena_abandon(p->arena);
}

void mir_fail_nesting(Parser *p, Location location, int limit) {
  p->status = MIR_PAST_LIMIT;
  mir_fail(p, location, "nested more than %d deep", limit);
}

void mir_expected(Parser *p, const char *what) {
  if (at_line_end(p))
    mir_fail(p, here(p), "expected %s before the end of the line", what);
  if (!isgraph((unsigned char)*p->at))
    mir_fail(p, here(p), "expected %s, not the byte 0x%02x", what, (unsigned char)*p->at);
  Str rest =
      span_of(p->at + 1, char_is(*p->at, CHAR_NAME) || strchr("%@&!", *p->at) ? CHAR_NAME : 0);
  mir_fail(p, here(p), "expected %s, not '%c%.*s'", what, *p->at, STR_ARG(rest));
}

void mir_skip_comment(Parser *p) {
  if (*p->at == ';') {
    p->at += strcspn(p->at, "\r\n");
  } else if (p->at[1] == '*') {
    const char *close = memmem(p->at + 2, (size_t)(p->end - p->at) - 2, "*/", 2);
    if (!close)
      mir_fail(p, here(p), "this comment is never closed");
    p->at = close + 2 + strspn(close + 2, " \t");
    if (*p->at == ';' || *p->at == '/')
      mir_fail(p, here(p), "a comment cannot follow another on its line");
  }
}

void mir_scan(Parser *p, const YamlNode *scalar) {
  Str text = yaml_text(p, scalar);
  p->start = p->at = text.data;
  p->end = text.data + text.length;
  p->peeked_at = NULL;
  p->start_location = scalar->location;
  advance(p, 0);
}

void mir_scan_end(Parser *p) {
  if (p->at != p->end)
    mir_expected(p, "the end of the value");
}

bool mir_next_line(Parser *p) {
  while (p->at != p->end && (*p->at == '\n' || *p->at == '\r'))
    if (++p->at != p->end)
      advance(p, 0);
  return p->at != p->end;
}

void mir_expect(Parser *p, char c) {
  if (!take(p, c))
    mir_expected(p, (char[]){'\'', c, '\'', 0});
}

static _Noreturn void fail_range(Parser *p, uint64_t limit) {
  mir_fail(p, here(p), MIR_OUT_OF_RANGE "; the most is %" PRIu64, limit);
}

uint64_t mir_digits(Parser *p, uint64_t limit) {
  const char *at = p->at;
  if (!char_is(*at, CHAR_DIGIT))
    mir_expected(p, *at == '-' ? MIR_UNSIGNED : "a number");
  uint64_t value = 0;
  for (; char_is(*at, CHAR_DIGIT); at++)
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, *at - '0', &value))
      fail_range(p, limit);
  if (value > limit)
    fail_range(p, limit);
  p->at = at;
  return value;
}

uint64_t mir_unsigned(Parser *p, uint64_t limit) {
  uint64_t value = mir_digits(p, limit);
  advance(p, 0);
  return value;
}

static unsigned hex_value(char c) {
  return char_is(c, CHAR_DIGIT) ? c - '0' : (c | 0x20) - 'a' + 10;
}

uint64_t mir_unsigned_or_hex(Parser *p, uint64_t limit) {
  const char *at = p->at;
  if (at[0] != '0' || (at[1] | 0x20) != 'x' || !isxdigit((unsigned char)at[2]))
    return mir_unsigned(p, limit);
  uint64_t value = 0;
  for (at += 2; isxdigit((unsigned char)*at); at++) {
    if (value > limit >> 4)
      fail_range(p, limit);
    value = value << 4 | hex_value(*at);
  }
  advance(p, (size_t)(at - p->at));
  return value;
}

int64_t mir_signed(Parser *p, unsigned bits) {
  unsigned spare = 64 - bits;
  bool negative = *p->at == '-';
  p->at += negative;
  uint64_t value = mir_unsigned(p, (negative ? (uint64_t)INT64_MIN : UINT64_MAX) >> spare);
  return (int64_t)((negative ? -value : value) << spare) >> spare;
}

uint64_t mir_alignment(Parser *p) {
  Location location = here(p);
  uint64_t value = mir_unsigned(p, UINT64_MAX);
  if (!value || value & (value - 1))
    mir_fail(p, location, "an alignment must be a power of two");
  return value;
}

MirAtom mir_identifier(Parser *p, const char *what) {
  MirAtom word = peek_word(p);
  if (word == NO_ATOM)
    mir_expected(p, what);
  take_atom(p, word);
  return word;
}

Str mir_unescape(Buffer *buffer, Str text) {
  if (!memchr(text.data, '\\', text.length))
    return text;
  buffer->count = 0;
  for (size_t i = 0; i < text.length; i++) {
    const char *at = text.data + i;
    char c = *at;
    // The closing quote keeps these reads in bounds.
    if (c == '\\' && at[1] == '\\') {
      i++;
    } else if (c == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
      c = (char)(hex_value(at[1]) << 4 | hex_value(at[2]));
      i += 2;
    }
    buffer_add_char(buffer, c);
  }
  return buffer_str(buffer);
}

Str mir_string(Parser *p) {
  if (*p->at != '"')
    mir_expected(p, "a string");
  Str text = {p->at + 1, strcspn(p->at + 1, "\"\r\n")};
  if (text.data[text.length] != '"')
    mir_fail(p, here(p), "this string is not closed on its line");
  advance(p, text.length + 2);
  return mir_unescape(&p->text, text);
}

Str mir_name(Parser *p) {
  if (*p->at == '"')
    return mir_string(p);
  Str name = span_of(p->at, CHAR_NAME);
  advance(p, name.length);
  return name;
}

int mir_take_choice(Parser *p, const char *const *choices) {
  for (int i = 0; choices[i]; i++)
    if (take_word(p, choices[i]))
      return i;
  return -1;
}

MirAtom mir_name_suffix(Parser *p) {
  Str name = *p->at == '.' ? span_of(++p->at, CHAR_NAME) : STR("");
  advance(p, name.length);
  return name.length ? mir_intern(p, name) : NO_ATOM;
}
