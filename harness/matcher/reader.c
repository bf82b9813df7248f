// Sections, numbers and names in the generated matcher.
#include "harness/matcher/reader.h"

#include <ctype.h>
#include <stdlib.h>

void reader_fail(Reader *r, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  r->problem = str_vformat(r->arena, format, arguments);
  va_end(arguments);
  arena_abandon(r->arena);
}

int64_t text_number(Reader *r, Str text) {
  char digits[32], *end;
  snprintf(digits, sizeof digits, "%.*s", STR_ARG(text));
  uint64_t value = strtoull(digits, &end, 0);
  if (end == digits)
    reader_fail(r, "expected a number in '%s'", digits);
  return (int64_t)value;
}

Str reader_section(const Reader *r, const char *heading) {
  Str rest = text_after(r->text, heading);
  const char *end_of_line = memchr(rest.data, '\n', rest.length);
  return end_of_line ? text_before(str_from(rest, end_of_line - rest.data), "\n}") : STR("");
}

void *reader_look_up(Reader *r, const Map *map, Str name) {
  void *found = map_get(map, name);
  if (!found)
    reader_fail(r, "'%.*s' is used but not declared", STR_ARG(name));
  return found;
}

Register *reader_register(Reader *r, Str text) {
  Target *target = r->target;
  Str name = text_word(str_contains(text, STR("::")) ? text_after(text, "::") : text);
  if (name.length && isdigit((unsigned char)name.data[0])) {
    uint64_t number = text_number(r, name);
    if (number < target->registers.count)
      return target->registers.items[number];
  }
  Register *reg = map_get(&r->registers, name);
  if (!reg) {
    reg = ARENA_NEW(r->arena, Register);
    *reg = (Register){.name = name, .number = target->registers.count};
    VEC_PUSH(r->arena, &target->registers, reg);
    map_put(r->arena, &r->registers, name, reg);
  }
  return reg;
}
