// Directives that add data or padding.
#include "impl/mips/core/state.h"

void begin_data(Assembler *as) {
  target_before_data(as);
  as->core->adds_data = true;
}

// An operand that is one literal, perhaps negated or inverted, which may be wider than an
// expression.
static bool accept_literal(Assembler *as, Cursor *cursor, Wide *number, bool *negative) {
  Cursor after = *cursor;
  bool inverted = cursor_accept(&after, '~');
  *negative = inverted || cursor_accept(&after, '-');
  if (!char_is(cursor_peek(&after), CHAR_DIGIT))
    return false;
  bool fits = read_integer(&after.at, number);
  if (cursor_peek(&after) && *after.at != ',' && *after.at != ':')
    return false;
  if (!fits)
    warning_at(as, cursor->at, "this number does not fit in 128 bits, and loses its high ones");
  *number = inverted ? ~*number : *negative ? -*number : *number;
  *cursor = after;
  return true;
}

static bool at_empty_operand(Cursor *cursor) {
  return !cursor_peek(cursor) || *cursor->at == ',';
}

static bool parse_datum(Assembler *as, Cursor *cursor, Value *value) {
  *value = constant(0);
  if (!at_empty_operand(cursor))
    return parse_expression(as, cursor, value);
  warning_at(as, cursor->at, "an operand is missing here, and is taken as 0");
  return true;
}

bool section_may_store(Assembler *as, const char *at, bool nonzero) {
  const Section *section = as->current->section;
  return !nonzero || section->type != SHT_NOBITS ||
         error_at(as, at, "'%s' takes no space in the file, so it can only hold zeros",
                  section->name);
}

void emit_wide(Assembler *as, Wide number, size_t size) {
  if (as->format.big_endian)
    emit_integer(as, (uint64_t)(number >> 64), size - 8);
  emit_integer(as, (uint64_t)number, 8);
  if (!as->format.big_endian)
    emit_integer(as, (uint64_t)(number >> 64), size - 8);
}

// The count in `.word value:count`.
static bool parse_repetitions(Assembler *as, Cursor *cursor, int64_t *count) {
  const char *start = cursor->at;
  if (!parse_constant(as, cursor, count))
    return false;
  if (*count < 1) {
    warning_at(as, start, "the count must be positive, and is taken as 1");
    *count = 1;
  }
  charge_expansion(as, (uint64_t)*count, sizeof(Fixup));
  return true;
}

static bool integer(Assembler *as, Cursor *cursor, size_t size) {
  cursor_peek(cursor);
  const char *start = cursor->at;
  Wide number;
  Value value = {0};
  bool negative, fits;
  if (accept_literal(as, cursor, &number, &negative)) {
    value.addend = (int64_t)number;
    fits = size > 8 ||
           ((negative ? -number : number) <= UINT64_MAX && fits_in_bytes(value.addend, size));
  } else if (parse_datum(as, cursor, &value)) {
    number = (Wide)value.addend;
    fits = value.symbol || fits_in_bytes(value.addend, size);
  } else {
    return false;
  }
  if (!fits)
    warning_at(as, start, "this value does not fit in %zu bits, and loses its high ones", 8 * size);
  if (value.symbol && size > 8)
    return error_at(as, start, "a number of 16 bytes must be known where it stands");
  if (!section_may_store(as, start, value.symbol || number))
    return false;
  int64_t count = 1;
  if (cursor_accept(cursor, ':') && !parse_repetitions(as, cursor, &count))
    return false;
  while (count--) {
    if (as->current->section->holds_frames && frame_data_take(as, value, size))
      continue;
    if (size > 8)
      emit_wide(as, number, size);
    else
      emit_value(as, value, size);
  }
  return true;
}

bool directive_integers(Assembler *as, Cursor *cursor, int size) {
  begin_data(as);
  if (!cursor_peek(cursor))
    return true;
  do {
    if (!integer(as, cursor, size ? (size_t)size : as->format.address_size))
      return false;
  } while (cursor_accept(cursor, ','));
  return true;
}

bool directive_floats(Assembler *as, Cursor *cursor, int size) {
  begin_data(as);
  if (!cursor_peek(cursor))
    return true;
  do {
    uint64_t bits;
    if (!parse_float_datum(as, cursor, size, &bits) || !section_may_store(as, NULL, true))
      return false;
    emit_integer(as, bits, (size_t)size);
  } while (cursor_accept(cursor, ','));
  return true;
}

static bool leb128(Assembler *as, Cursor *cursor, int is_signed) {
  begin_data(as);
  do {
    Wide number;
    bool negative = false;
    Value value = {0};
    if (accept_literal(as, cursor, &number, &negative))
      value.addend = (int64_t)number;
    else if (parse_datum(as, cursor, &value))
      number = is_signed ? (Wide)value.addend : (uint64_t)value.addend;
    else
      return false;
    if (as->current->section->holds_frames)
      frame_data_take(as, value, 0);
    if (value.symbol)
      emit_tail(as, is_signed ? TAIL_SLEB : TAIL_ULEB, (Tail){.value = value});
    else
      emit_leb128(as, negative && !is_signed ? (uint64_t)number : number, is_signed);
  } while (cursor_accept(cursor, ','));
  return true;
}

static bool emit_characters(Assembler *as, Str text, size_t width) {
  if (as->current->section->type == SHT_NOBITS)
    for (size_t i = 0; i < text.length; i++)
      if (!section_may_store(as, NULL, text.data[i]))
        return false;
  if (width == 1)
    emit_text(as, text);
  for (size_t i = 0; width > 1 && i < text.length; i++)
    emit_integer(as, (uint8_t)text.data[i], width);
  return true;
}

// `width` is the size of a character, or 0 for bytes with no NUL after them.
static bool strings(Assembler *as, Cursor *cursor, int width) {
  begin_data(as);
  while (cursor_peek(cursor)) {
    Str text;
    int64_t code;
    if (cursor_accept(cursor, ','))
      continue;
    if (cursor_accept(cursor, '<')) {
      Wide number;
      read_integer(&cursor->at, &number);
      code = (uint8_t)number;
      if (!expect_char(as, cursor, '>'))
        return false;
      emit_integer(as, (uint64_t)code, width ? (size_t)width : 1);
      continue;
    }
    if (!parse_string(as, cursor, &text) || !emit_characters(as, text, width ? (size_t)width : 1))
      return false;
    // Strings side by side are one string.
    if (width && cursor_peek(cursor) != '"')
      emit_integer(as, 0, (size_t)width);
  }
  return true;
}

static bool base64(Assembler *as, Cursor *cursor, int unused) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  (void)unused;
  begin_data(as);
  do {
    const char *start = cursor->at;
    Str text;
    if (!parse_string(as, cursor, &text))
      return false;
    size_t count = strspn(text.data, DIGITS), padding = strspn(text.data + count, "=");
    if (count + padding != text.length || text.length % 4 || padding > 2)
      return error_at(as, start, "expected a string in base 64");
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++) {
      bits = bits << 6 | (uint32_t)(strchr(DIGITS, text.data[i]) - DIGITS);
      if (i % 4)
        emit_integer(as, bits >> (6 - i % 4 * 2), 1);
    }
  } while (cursor_accept(cursor, ','));
  return true;
}

static Pattern pattern_of(const Assembler *as, int64_t number, size_t size) {
  Pattern pattern = {.size = (uint8_t)size};
  store_integer(pattern.bytes, (uint64_t)number, size, as->format.big_endian);
  return pattern;
}

static bool fill_with(Assembler *as, const char *at, Value count, Pattern pattern) {
  count = value_resolve(as, count);
  if (!count.symbol && count.addend < 0) {
    warning_at(as, at, "the count is negative, so nothing is added");
    return true;
  }
  if (as->current->section->type == SHT_NOBITS && load_integer(pattern.bytes, 8, false))
    warning_at(as, at, "'%s' can only hold zeros, so the value is ignored",
               as->current->section->name);
  emit_fill(as, count, pattern);
  return true;
}

// A count, then the value of each item of `size` bytes.
static bool space(Assembler *as, Cursor *cursor, int size) {
  begin_data(as);
  const char *start = cursor->at;
  Value count = {0}, item = {0};
  if ((cursor_peek(cursor) && !parse_expression(as, cursor, &count)) ||
      (cursor_accept(cursor, ',') && !parse_datum(as, cursor, &item)))
    return false;
  if (!item.symbol) {
    if (!fits_in_bytes(item.addend, (size_t)size))
      warning_at(as, start, "the value does not fit in %d bits, and loses its high ones", 8 * size);
    return fill_with(as, start, count, pattern_of(as, item.addend, (size_t)size));
  }
  count = value_resolve(as, count);
  if (count.symbol || count.addend < 0)
    return error_at(as, start, "the count must be known here, since the value is not");
  charge_expansion(as, (uint64_t)count.addend, sizeof(Fixup));
  for (int64_t i = 0; i < count.addend; i++)
    emit_value(as, item, (size_t)size);
  return true;
}

static bool float_space(Assembler *as, Cursor *cursor, int size) {
  begin_data(as);
  const char *start = cursor->at;
  int64_t count;
  uint64_t bits = 0;
  return parse_constant(as, cursor, &count) &&
         (!cursor_accept(cursor, ',') || parse_float_datum(as, cursor, size, &bits)) &&
         fill_with(as, start, constant(count), pattern_of(as, (int64_t)bits, (size_t)size));
}

static bool fill(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  begin_data(as);
  const char *start = cursor->at;
  Value count;
  int64_t size = 1, item = 0;
  if (!parse_datum(as, cursor, &count) || !parse_optional_constant(as, cursor, &size) ||
      !parse_optional_constant(as, cursor, &item))
    return false;
  if (size < 0 || size > 8)
    warning_at(as, start, "the size of an item is from 0 to 8, and is taken as %d",
               size < 0 ? 0 : 8);
  if (size <= 0)
    return true;
  // By an old rule, only an item's first four bytes hold the value.
  Pattern pattern = pattern_of(as, item, size < 4 ? (size_t)size : 4);
  pattern.size = size < 8 ? (uint8_t)size : 8;
  return fill_with(as, start, count, pattern);
}

enum { ALIGN_IN_BYTES = 0x10, ALIGN_PATTERN_SIZE = 0xf };

static bool align(Assembler *as, Cursor *cursor, int how) {
  begin_data(as);
  const char *start = cursor->at;
  int64_t amount = 0, item = 0, most = 0;
  if (!at_empty_operand(cursor) && !parse_constant(as, cursor, &amount))
    return false;
  if (how & ALIGN_IN_BYTES && amount) {
    if (amount & (int64_t)((uint64_t)amount - 1))
      return error_at(as, start, "the alignment must be a power of two");
    amount = __builtin_ctzll((uint64_t)amount);
  }
  int largest = as->format.elf64 ? 63 : 31;
  if (amount < 0 || amount > largest) {
    warning_at(as, start, "the alignment is out of range, and is taken as 2^%d", largest);
    amount = largest;
  }
  Cursor after = *cursor;
  bool has_item = cursor_accept(&after, ',') && !at_empty_operand(&after);
  if (!parse_optional_constant(as, cursor, &item) || !parse_optional_constant(as, cursor, &most))
    return false;
  Pattern pattern = has_item ? pattern_of(as, item, how & ALIGN_PATTERN_SIZE) : (Pattern){0};
  emit_padding(as, (unsigned)amount, pattern, most < 0 ? 0 : (uint64_t)most);
  return true;
}

bool directive_org(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  begin_data(as);
  const char *start = cursor->at;
  Value address;
  int64_t item = 0;
  if (!parse_expression(as, cursor, &address) || !parse_optional_constant(as, cursor, &item))
    return false;
  if (!as->current->section->absolute) {
    emit_tail(as, TAIL_ORG, (Tail){.value = address, .pattern = pattern_of(as, item, 1)});
    return true;
  }
  if (address.symbol)
    return error_at(as, start, "expected a constant whose value is known here");
  emit_fill(as, constant((int64_t)((uint64_t)address.addend - place_address(as, place_here(as)))),
            (Pattern){.size = 1});
  return true;
}

static bool include_bytes(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  begin_data(as);
  const char *start = cursor->at, *path, *found;
  int64_t skip = 0, count = 0;
  if (!parse_lasting_string(as, cursor, &path) || !parse_optional_constant(as, cursor, &skip) ||
      !parse_optional_constant(as, cursor, &count))
    return false;
  Str bytes;
  int error = source_search(as->core->diagnostics->sources, path, &as->options->include_folders,
                            &found, &bytes);
  if (error)
    return error_at(as, start, "cannot read '%s': %s", path, strerror(error));
  charge_output(as, 1, bytes.length);
  if ((uint64_t)skip > bytes.length || (uint64_t)count > bytes.length - (uint64_t)skip)
    return error_at(as, start, "'%s' has only %zu bytes", path, bytes.length);
  bytes = str_slice(bytes, (size_t)skip, count ? (size_t)(skip + count) : bytes.length);
  return emit_characters(as, bytes, 1);
}

// `nop` instructions, at least one, until they fill the given size.
static bool no_operations(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  int64_t size = 0;
  if (cursor_peek(cursor) && !parse_constant(as, cursor, &size))
    return false;
  charge_expansion(as, 1, size < 0 ? 0 : (uint64_t)size);
  Place start = place_here(as);
  do {
    static const char NOP[STATEMENT_SLACK] = "nop";
    Cursor rest = {NOP + strlen(NOP)};
    size_t before = as->current->bytes.count;
    target_instruction(as, str_of(NOP), &rest);
    if (as->current->bytes.count == before)
      break;
  } while ((int64_t)(as->current->bytes.count - start.offset) < size);
  return true;
}

static bool identify(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  begin_data(as);
  Subsection *current = as->current;
  Section *comment = section_visit(as, ".comment");
  if (!comment->entry_size) {
    comment->flags |= SHF_MERGE | SHF_STRINGS;
    comment->entry_size = 1;
    emit_integer(as, 0, 1);
  }
  bool parsed = strings(as, cursor, 1);
  as->current = current;
  return parsed;
}

static bool version_note(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  cursor_peek(cursor);
  const char *start = cursor->at + 1;
  Str decoded;
  if (!parse_string(as, cursor, &decoded))
    return false;
  // Its escapes stay as they are written.
  const char *text = str_copy(as->arena, (Str){start, (size_t)(cursor->at - 1 - start)});
  Subsection *current = as->current;
  section_visit(as, ".note");
  emit_integer(as, strlen(text) + 1, 4);
  emit_integer(as, 0, 4);
  emit_integer(as, NT_VERSION, 4);
  emit_string(as, text);
  emit_alignment(as, 2, 0);
  as->current = current;
  return true;
}

const Directive DATA_DIRECTIVES[] = {
    {"byte", directive_integers, 1},
    {"2byte", directive_integers, 2},
    {"4byte", directive_integers, 4},
    {"8byte", directive_integers, 8},
    {"short", directive_integers, 2},
    {"hword", directive_integers, 2},
    {"value", directive_integers, 2},
    {"int", directive_integers, 4},
    {"long", directive_integers, 4},
    {"word", directive_integers, 4},
    {"quad", directive_integers, 8},
    {"octa", directive_integers, 16},
    {"dc", directive_integers, 2},
    {"dc.a", directive_integers, 0},
    {"dc.b", directive_integers, 1},
    {"dc.w", directive_integers, 2},
    {"dc.l", directive_integers, 4},
    {"dc.s", directive_floats, 4},
    {"dc.d", directive_floats, 8},
    {"float", directive_floats, 4},
    {"single", directive_floats, 4},
    {"double", directive_floats, 8},
    {"uleb128", leb128, false},
    {"sleb128", leb128, true},
    {"ascii", strings, 0},
    {"asciz", strings, 1},
    {"string", strings, 1},
    {"string8", strings, 1},
    {"string16", strings, 2},
    {"string32", strings, 4},
    {"string64", strings, 8},
    {"base64", base64, 0},
    {"space", space, 1},
    {"skip", space, 1},
    {"zero", space, 1},
    {"ds", space, 2},
    {"ds.b", space, 1},
    {"ds.w", space, 2},
    {"ds.l", space, 4},
    {"ds.s", space, 4},
    {"ds.d", space, 8},
    {"dcb", space, 2},
    {"dcb.b", space, 1},
    {"dcb.w", space, 2},
    {"dcb.l", space, 4},
    {"dcb.s", float_space, 4},
    {"dcb.d", float_space, 8},
    {"fill", fill, 0},
    {"align", align, 1},
    {"p2align", align, 1},
    {"p2alignw", align, 2},
    {"p2alignl", align, 4},
    {"balign", align, ALIGN_IN_BYTES | 1},
    {"balignw", align, ALIGN_IN_BYTES | 2},
    {"balignl", align, ALIGN_IN_BYTES | 4},
    {"org", directive_org, 0},
    {"incbin", include_bytes, 0},
    {"nop", no_operations, 0},
    {"ident", identify, 0},
    {"version", version_note, 0},
    {NULL, NULL, 0},
};
