// Items of 12 bytes, which GNU as has for every target: the 68000's extended and packed reals.
#include <math.h>
#include <stdlib.h>

#include "impl/mips/core/state.h"

enum { ITEM_SIZE = 12, NUMBER_SIZE = 10, EXPONENT_BIAS = 16382, EXPONENT_ONES = 0x7fff };

typedef struct Item {
  Wide bits;
  size_t size;
} Item;

// A sign, 15 bits of exponent, and 64 of significand with the leading one written out.
static Wide extended_bits(long double number) {
  Wide sign = (Wide)(signbit(number) != 0) << 79;
  if (!isfinite(number))
    return sign | (Wide)EXPONENT_ONES << 64 | (isnan(number) ? UINT64_MAX : 1ULL << 63);
  int exponent;
  long double fraction = frexpl(signbit(number) ? -number : number, &exponent);
  exponent += EXPONENT_BIAS;
  if (exponent <= 0 || number == 0)
    return sign | (uint64_t)ldexpl(fraction, 63 + exponent);
  return sign | (Wide)exponent << 64 | (uint64_t)ldexpl(fraction, 64);
}

// As in GNU as, a number takes only its ten bytes, and one spelled in hexadecimal all twelve.
static bool parse_item(Assembler *as, Cursor *cursor, Item *item) {
  item->size = ITEM_SIZE;
  if (accept_float_prefix(cursor))
    return parse_float_bytes(as, cursor, ITEM_SIZE, &item->bits);
  char *end;
  *item = (Item){extended_bits(strtold(cursor->at, &end)), NUMBER_SIZE};
  if (end == cursor->at)
    return error_at(as, cursor->at, "expected a floating-point number");
  cursor->at = end;
  return true;
}

static bool emit_items(Assembler *as, int64_t count, Item item) {
  if (count < 0)
    warning_at(as, NULL, "the count is negative, so nothing is added");
  if (count <= 0)
    return true;
  if (!section_may_store(as, NULL, item.bits))
    return false;
  charge_output(as, (uint64_t)count, item.size);
  while (count--)
    emit_wide(as, item.bits, item.size);
  return true;
}

static bool numbers(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  begin_data(as);
  for (bool more = cursor_peek(cursor); more; more = cursor_accept(cursor, ',')) {
    Item item;
    if (!parse_item(as, cursor, &item) || !emit_items(as, 1, item))
      return false;
  }
  return true;
}

static bool block(Assembler *as, Cursor *cursor, int of_floats) {
  begin_data(as);
  int64_t count, number = 0;
  Item item = {0, ITEM_SIZE};
  if (!parse_constant(as, cursor, &count))
    return false;
  if (of_floats ? cursor_accept(cursor, ',') && !parse_item(as, cursor, &item)
                : !parse_optional_constant(as, cursor, &number))
    return false;
  item.bits |= (Wide)number;
  return emit_items(as, count, item);
}

const Directive EXTENDED_DIRECTIVES[] = {
    {"dc.x", numbers, 0},   {"dcb.x", block, true}, {"ds.x", block, false},
    {"ds.p", block, false}, {NULL, NULL, 0},
};
