// Immediates with an IR type, such as `i8 255` and `float 1.0`, brought to one form for each value.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "impl/mir/parser.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum { MAX_INTEGER_BITS = 1 << 23, MAX_LIMBS = MIR_DIGIT_LIMIT / 8 + 1 };

// Two's complement, with the lowest limb first.
typedef struct Integer {
  uint32_t limbs[MAX_LIMBS];
  size_t count;
} Integer;

static void multiply_add(Integer *integer, uint32_t factor, uint64_t carry) {
  for (size_t i = 0; i < integer->count; i++) {
    carry += (uint64_t)integer->limbs[i] * factor;
    integer->limbs[i] = (uint32_t)carry;
    carry >>= 32;
  }
}

static void negate(Integer *integer) {
  for (size_t i = 0; i < integer->count; i++)
    integer->limbs[i] = ~integer->limbs[i];
  multiply_add(integer, 1, 1);
}

// Returns the remainder, and drops leading zero limbs.
static unsigned divide_by_ten(Integer *integer) {
  uint64_t rest = 0;
  for (size_t i = integer->count; i--;) {
    rest = rest << 32 | integer->limbs[i];
    integer->limbs[i] = (uint32_t)(rest / 10);
    rest %= 10;
  }
  while (integer->count && !integer->limbs[integer->count - 1])
    integer->count--;
  return (unsigned)rest;
}

// Appends the number, wrapped to `bits`, in signed decimal.
static void add_wrapped(Buffer *out, Str digits, bool is_negative, size_t bits) {
  // Four bits a digit hold any number and its sign, so a wider type changes nothing.
  bits = bits < digits.length * 4 + 1 ? bits : digits.length * 4 + 1;
  Integer integer;
  integer.count = (bits + 31) / 32;
  memset(integer.limbs, 0, integer.count * sizeof *integer.limbs);
  for (size_t i = 0; i < digits.length; i++)
    multiply_add(&integer, 10, (unsigned)(digits.data[i] - '0'));
  if (is_negative)
    negate(&integer);
  uint32_t *top = &integer.limbs[integer.count - 1];
  unsigned spare = integer.count * 32 - bits;
  *top = (uint32_t)((int32_t)(*top << spare) >> spare);
  if (*top >> 31) {
    buffer_add_char(out, '-');
    negate(&integer);
  }
  char reversed[MIR_DIGIT_LIMIT * 2];
  size_t length = 0;
  do
    reversed[length++] = (char)('0' + divide_by_ten(&integer));
  while (integer.count);
  while (length)
    buffer_add_char(out, reversed[--length]);
}

static void parse_integer(Parser *p) {
  Location location = here(p);
  p->at++;
  size_t bits = mir_unsigned(p, MAX_INTEGER_BITS);
  if (!bits)
    mir_fail(p, location, "an integer needs at least one bit");
  p->text.count = 0;
  buffer_add_char(&p->text, 'i');
  buffer_add_uint(&p->text, bits);
  buffer_add_char(&p->text, ' ');
  if (bits == 1 && take_word(p, "true")) {
    buffer_add(&p->text, STR("-1"));
  } else if (bits == 1 && take_word(p, "false")) {
    buffer_add(&p->text, STR("0"));
  } else {
    bool is_negative = *p->at == '-';
    Str digits = span_of(p->at + is_negative, CHAR_DIGIT);
    if (!digits.length)
      mir_expected(p, "an integer");
    if (digits.length > MIR_DIGIT_LIMIT) {
      p->status = MIR_PAST_LIMIT;
      mir_fail(p, here(p), "this integer has more than %d digits", MIR_DIGIT_LIMIT);
    }
    advance(p, is_negative + digits.length);
    add_wrapped(&p->text, digits, is_negative, bits);
  }
  add_text(p, MIR_INTEGER, buffer_str(&p->text), location);
}

typedef struct FloatType {
  const char *name;
  char letter; // after 0x, when the bits are the type's own
  int digits;
  int exponent_bits, fraction_bits; // 0 unless the value may be written as a double
} FloatType;

static const FloatType float_types[] = {
    {"half", 'H', 4, 5, 10},      {"bfloat", 'R', 4, 8, 7},    {"float", 0, 8, 8, 23},
    {"double", 0, 16, 11, 52},    {"x86_fp80", 'K', 20, 0, 0}, {"fp128", 'L', 32, 0, 0},
    {"ppc_fp128", 'M', 32, 0, 0},
};

// Converts a double's bits to the type's, and says whether nothing was lost.
static bool narrow(uint64_t bits, const FloatType *type, uint64_t *result) {
  int exponent = (int)(bits >> 52 & 0x7ff), all_ones = (1 << type->exponent_bits) - 1;
  int dropped = 52 - type->fraction_bits;
  uint64_t fraction = bits & ((1ULL << 52) - 1);
  if (exponent == 0x7ff) {
    exponent = all_ones;
  } else if (exponent) {
    exponent += all_ones / 2 - 1023;
    if (exponent >= all_ones)
      return false;
    if (exponent <= 0) {
      fraction |= 1ULL << 52;
      dropped += 1 - exponent;
      exponent = 0;
    }
  } else if (dropped && fraction) {
    return false;
  }
  if (dropped > 52 || fraction & ((1ULL << dropped) - 1))
    return false;
  *result = ((bits >> 63) << type->exponent_bits | (unsigned)exponent) << type->fraction_bits |
            fraction >> dropped;
  return true;
}

static void add_padded_hex(Buffer *out, Str digits, size_t width) {
  buffer_fill(out, '0', width - digits.length);
  for (size_t i = 0; i < digits.length; i++)
    buffer_add_char(out, (char)toupper(digits.data[i]));
}

// Types wider than 64 bits are written as two numbers, of which the second may be short.
static void read_own_bits(Parser *p, const FloatType *type) {
  Str digits = {p->at + 3, strspn(p->at + 3, HEX_DIGITS)};
  size_t width = (size_t)type->digits;
  if (p->at[2] != type->letter || !digits.length || digits.length > width)
    mir_fail(p, here(p), "this is no literal of the type %s", type->name);
  if (width == 32) {
    size_t low = digits.length < 16 ? 0 : 16;
    add_padded_hex(&p->text, str_from(digits, low), 16);
    add_padded_hex(&p->text, str_slice(digits, 0, low), 16);
  } else {
    size_t high = digits.length < 4 ? digits.length : 4;
    add_padded_hex(&p->text, str_slice(digits, 0, high), 4);
    add_padded_hex(&p->text, str_from(digits, high), width - 4);
  }
  p->at = digits.data + digits.length;
}

static void read_double(Parser *p, const FloatType *type, bool is_hex) {
  Location location = here(p);
  const char *start = p->at;
  Str whole = span_of(p->at + (*p->at == '-'), CHAR_DIGIT);
  if (!is_hex && (!whole.length || whole.data[whole.length] != '.'))
    mir_expected(p, "a floating-point number, such as 1.0");
  char *end;
  uint64_t bits;
  if (is_hex) {
    bits = mir_unsigned_or_hex(p, UINT64_MAX);
    p->at = start + 2 + strspn(start + 2, HEX_DIGITS);
  } else {
    double value = strtod(start, &end);
    memcpy(&bits, &value, sizeof bits);
    p->at = end;
  }
  if (!type->exponent_bits || !narrow(bits, type, &bits))
    mir_fail(p, location, "this is not exactly a value of the type %s", type->name);
  buffer_format(&p->text, "%0*" PRIX64, type->digits, bits);
}

static void parse_float(Parser *p, const FloatType *type, Location location) {
  const char *start = p->at;
  p->text.count = 0;
  buffer_format(&p->text, "%s ", type->name);
  bool is_hex = text_starts(start, "0x") && char_is(start[2], CHAR_DIGIT | CHAR_LETTER);
  if (is_hex && (start[2] | 0x20) > 'f')
    read_own_bits(p, type);
  else
    read_double(p, type, is_hex);
  add_text(p, MIR_FLOAT, buffer_str(&p->text), location);
  add_text(p, MIR_SPELLING, (Str){start, (size_t)(p->at - start)}, location);
  advance(p, 0);
}

bool mir_parse_typed_immediate(Parser *p) {
  Str bits = span_of(p->at + 1, CHAR_DIGIT);
  if (*p->at == 'i' && bits.length && !char_is(bits.data[bits.length], CHAR_NAME)) {
    parse_integer(p);
    return true;
  }
  Location location = here(p);
  for (size_t i = 0; i < COUNT_OF(float_types); i++)
    if (take_word(p, float_types[i].name)) {
      parse_float(p, &float_types[i], location);
      return true;
    }
  return false;
}
