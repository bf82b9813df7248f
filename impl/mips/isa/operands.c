// Reading operands: registers, register lists, expressions under relocation operators, and the
// `(base)` or `[element]` that may follow one.
#include "impl/mips/isa/form.h"

static const char *const OPERATOR_NAMES[MIPS_OPERATOR_COUNT] = {
    [MIPS_OPERATOR_LO] = "%lo",
    [MIPS_OPERATOR_HI] = "%hi",
    [MIPS_OPERATOR_HIGHER] = "%higher",
    [MIPS_OPERATOR_HIGHEST] = "%highest",
    [MIPS_OPERATOR_HALF] = "%half",
    [MIPS_OPERATOR_NEG] = "%neg",
    [MIPS_OPERATOR_GP_REL] = "%gp_rel",
    [MIPS_OPERATOR_GOT] = "%got",
    [MIPS_OPERATOR_GOT_DISP] = "%got_disp",
    [MIPS_OPERATOR_GOT_PAGE] = "%got_page",
    [MIPS_OPERATOR_GOT_OFST] = "%got_ofst",
    [MIPS_OPERATOR_GOT_HI] = "%got_hi",
    [MIPS_OPERATOR_GOT_LO] = "%got_lo",
    [MIPS_OPERATOR_CALL16] = "%call16",
    [MIPS_OPERATOR_CALL_HI] = "%call_hi",
    [MIPS_OPERATOR_CALL_LO] = "%call_lo",
    [MIPS_OPERATOR_TLSGD] = "%tlsgd",
    [MIPS_OPERATOR_TLSLDM] = "%tlsldm",
    [MIPS_OPERATOR_DTPREL_HI] = "%dtprel_hi",
    [MIPS_OPERATOR_DTPREL_LO] = "%dtprel_lo",
    [MIPS_OPERATOR_TPREL_HI] = "%tprel_hi",
    [MIPS_OPERATOR_TPREL_LO] = "%tprel_lo",
    [MIPS_OPERATOR_GOTTPREL] = "%gottprel",
    [MIPS_OPERATOR_PCREL_HI] = "%pcrel_hi",
    [MIPS_OPERATOR_PCREL_LO] = "%pcrel_lo",
};

const char *mips_operator_name(MipsOperator op) {
  return OPERATOR_NAMES[op];
}

// `lower` is in lower case, and `word` holds no NUL.
static bool is_spelled(Str word, const char *lower) {
  for (size_t i = 0; i < word.length; i++)
    if (char_lower(word.data[i]) != lower[i])
      return false;
  return !lower[word.length];
}

static MipsOperator operator_named(Str name) {
  for (MipsOperator op = MIPS_OPERATOR_LO; op < MIPS_OPERATOR_LITERAL; op++)
    if (is_spelled(name, OPERATOR_NAMES[op] + 1))
      return op;
  return is_spelled(name, "gprel") ? MIPS_OPERATOR_GP_REL : MIPS_OPERATOR_NONE;
}

// This rules out a compiler's labels, such as `$L4`.
static inline bool may_start_register_name(char c) {
  return c > '9' && c != 'L';
}

// Sets the number and kinds in `operand`. `found` may be NULL.
static inline bool describe_register(const MatchName *found, bool new_abi, MipsOperand *operand) {
  if (!found)
    return false;
  const MipsRegisterData *data = &mips_register_data[found->first];
  int64_t number = new_abi ? data->new_number : data->old_number;
  if (number < 0)
    return false;
  operand->value.addend = number;
  operand->register_kinds = (uint16_t)(1 << data->kind | 1 << data->second_kind);
  return true;
}

// Returns the end of a number from 0 to 31 that starts at `at`, or NULL.
static inline const char *scan_register_number(const char *at, MipsOperand *operand) {
  unsigned number = (unsigned)(at[0] - '0');
  if (number > 9)
    return NULL;
  // Without a branch on the number of digits, which nothing can predict.
  unsigned second = (unsigned)(at[1] - '0'), has_second = (number != 0) & (second <= 9);
  number += -has_second & (number * 9 + second);
  at += 1 + has_second;
  if (number > 31 || char_is(*at, CHAR_NAME))
    return NULL;
  operand->value.addend = number;
  operand->register_kinds = MIPS_ANY_REGISTER;
  return at;
}

MipsOperand mips_register_named(Str name, bool new_abi) {
  MipsOperand operand = {0};
  if (name.length < 2 || name.data[0] != '$')
    return operand;
  name = str_from(name, 1);
  char digits[3] = {0};
  if (may_start_register_name(name.data[0]))
    describe_register(match_find(&mips_match_tables, &mips_match_tables.register_names, name),
                      new_abi, &operand);
  else if (name.length < sizeof digits)
    scan_register_number(memcpy(digits, name.data, name.length), &operand);
  return operand;
}

// LLVM lets `.set r, $4` be used as `$r`, too.
static bool read_register_alias(Assembler *as, const MipsMode *mode, Cursor *cursor,
                                MipsOperand *operand) {
  Cursor after = *cursor;
  Str name = cursor_word(&after);
  const char *target = symbol_register_alias(as, name);
  if (!target && str_consume(&name, STR("$")))
    target = symbol_register_alias(as, name);
  if (!target)
    return false;
  MipsOperand named = mips_register_named(str_of(target), mode->new_abi);
  if (!named.register_kinds)
    return false;
  operand->value.addend = named.value.addend;
  operand->register_kinds = named.register_kinds;
  *cursor = after;
  return true;
}

// Returns the end of the name that starts at `at`, after a `$`, or NULL.
static const char *scan_register_name(Assembler *as, const MipsMode *mode, const char *at,
                                      MipsOperand *operand) {
  if (!may_start_register_name(*at))
    return NULL;
  const char *end = at;
  while (char_is(*end, CHAR_NAME))
    end++;
  const MatchName *found = find_name(as->registers_met, &mips_match_tables.register_names,
                                     (Str){at, (size_t)(end - at)});
  return describe_register(found, mode->new_abi, operand) ? end : NULL;
}

// The cursor stands past any blanks, and moves only if there is a register.
ALWAYS_INLINE bool read_register(Assembler *as, const MipsMode *mode, Cursor *cursor,
                                 MipsOperand *operand) {
  if (*cursor->at == '$') {
    const char *end = scan_register_number(cursor->at + 1, operand);
    if (end || (end = scan_register_name(as, mode, cursor->at + 1, operand))) {
      cursor->at = end;
      return true;
    }
  }
  return as->has_register_aliases && read_register_alias(as, mode, cursor, operand);
}

int mips_parse_register(Assembler *as, const MipsMode *mode, Cursor *cursor, unsigned kinds) {
  Cursor after = *cursor;
  MipsOperand operand = {0};
  cursor_peek(&after);
  if (!read_register(as, mode, &after, &operand) || !(operand.register_kinds & kinds))
    return -1;
  *cursor = after;
  return (int)operand.value.addend;
}

// Brackets may stand around and between operators. The innermost applies to all that follows it,
// so `%lo(x)+4` is `%lo(x+4)`.
static bool parse_relocatable(Assembler *as, Cursor *cursor, MipsOperand *operand) {
  size_t open = 0;
  for (unsigned depth = 0;; depth++) {
    Cursor ahead = *cursor;
    size_t brackets = 0;
    while (cursor_accept(&ahead, '('))
      brackets++;
    const char *percent = ahead.at;
    if (*percent != '%')
      break;
    ahead.at++;
    Str name = cursor_word(&ahead);
    MipsOperator op = operator_named(name);
    if (!op)
      return error_at(as, percent, "unknown relocation operator '%%%.*s'", STR_ARG(name));
    if (depth == MIPS_OPERATOR_DEPTH)
      return error_at(as, percent, "relocation operators nest at most %d deep",
                      MIPS_OPERATOR_DEPTH);
    memmove(operand->operators + 1, operand->operators, MIPS_OPERATOR_DEPTH - 1);
    operand->operators[0] = (uint8_t)op;
    open += brackets;
    *cursor = ahead;
  }
  if (!parse_expression(as, cursor, &operand->value))
    return false;
  for (; open; open--)
    if (!expect_char(as, cursor, ')'))
      return false;
  return true;
}

ALWAYS_INLINE MipsOperand *start_operand(MipsOperand *operand, MipsPosition position,
                                         ptrdiff_t column) {
  memset(operand, 0, sizeof *operand);
  operand->position = position;
  operand->column = (uint16_t)column; // if it wraps, it still points into the statement
  return operand;
}

// Starts the next operand, at the cursor.
ALWAYS_INLINE MipsOperand *add_operand(Assembler *as, Written *written, Cursor *cursor,
                                       MipsPosition position) {
  cursor_peek(cursor);
  if (written->count == MIPS_OPERAND_LIMIT) {
    error_at(as, cursor->at, "too many operands");
    return NULL;
  }
  return start_operand(&written->operands[written->count++], position, cursor->at - written->text);
}

static bool starts_base(Assembler *as, const MipsMode *mode, Cursor cursor) {
  MipsOperand ignored;
  cursor.at++;
  cursor_peek(&cursor);
  return read_register(as, mode, &cursor, &ignored);
}

ALWAYS_INLINE bool parse_value(Assembler *as, const MipsMode *mode, Cursor *cursor,
                               MipsOperand *operand) {
  if (read_register(as, mode, cursor, operand))
    return true;
  switch (*cursor->at) {
  case '(':
    if (!starts_base(as, mode, *cursor))
      return parse_relocatable(as, cursor, operand);
    operand->position = MipsPosition_none;
    return true;
  case '%':
    return parse_relocatable(as, cursor, operand);
  case ',':
  case '\0':
    return error_at(as, cursor->at, "expected an operand");
  }
  return parse_expression(as, cursor, &operand->value);
}

static bool parse_base(Assembler *as, const MipsMode *mode, Cursor *cursor, Written *written) {
  MipsOperand *base = add_operand(as, written, cursor, MipsPosition_Base);
  if (!base)
    return false;
  if (!read_register(as, mode, cursor, base))
    return error_at(as, cursor->at, "expected a base register");
  return cursor_accept(cursor, ')') || expect_char(as, cursor, ')');
}

static bool parse_element(Assembler *as, const MipsMode *mode, Cursor *cursor, Written *written) {
  MipsOperand *element = add_operand(as, written, cursor, MipsPosition_Element);
  return element && parse_value(as, mode, cursor, element) && expect_char(as, cursor, ']');
}

// Registers and ranges, up to the comma before something else. A range that ends in $30 means the
// saved registers, which leave out $24 to $29.
static bool parse_register_list(Assembler *as, const MipsMode *mode, Cursor *cursor,
                                MipsOperand *list) {
  enum { FIRST_SAVED = 16, LAST_SAVED = 23, FRAME_POINTER = 30 };
  for (Cursor ahead = *cursor;;) {
    int first = mips_parse_register(as, mode, &ahead, MIPS_GPR), last = first;
    if (first < 0)
      break;
    if (cursor_accept(&ahead, '-'))
      last = mips_parse_register(as, mode, &ahead, MIPS_GPR);
    if (last < first)
      return error_at(as, cursor->at, "a register range must end in a higher general register");
    if (last == FRAME_POINTER && first >= FIRST_SAVED && first <= LAST_SAVED) {
      list->value.addend |= 1LL << last;
      last = LAST_SAVED;
    }
    list->value.addend |= (2LL << last) - (1LL << first);
    *cursor = ahead;
    if (!cursor_accept(&ahead, ','))
      break;
  }
  return list->value.addend || error_at(as, cursor->at, "expected a list of registers");
}

// The class that decides how to read the next operand, or NULL.
static const OperandClass *deciding_class(const MatchEntry *entry, unsigned index) {
  if (index >= form_of(entry)->operand_count)
    return NULL;
  const OperandClass *class = form_class(form_of(entry), index);
  return class->kind == MipsKind_RegisterList || class->kind == MipsKind_Float ? class : NULL;
}

static bool parse_by_class(Assembler *as, const MipsMode *mode, Cursor *cursor,
                           const OperandClass *class, MipsOperand *operand) {
  if (class->kind == MipsKind_RegisterList)
    return parse_register_list(as, mode, cursor, operand);
  uint64_t bits;
  if (!parse_float(as, cursor, class->precision == MipsPrecision_Word ? 4 : 8, &bits))
    return false;
  operand->value.addend = (int64_t)bits;
  return true;
}

// Reads a register or a small decimal number, and returns its end; else returns NULL.
ALWAYS_INLINE const char *scan_plain_value(Assembler *as, const MipsMode *mode, const char *at,
                                           MipsOperand *operand) {
  enum { MOST_DIGITS = 9 };
  if (*at == '$') {
    const char *end = scan_register_number(at + 1, operand);
    return end ? end : scan_register_name(as, mode, at + 1, operand);
  }
  bool negative = *at == '-';
  const char *digits = at += negative;
  uint32_t number = 0;
  for (; (unsigned)(*at - '0') <= 9; at++)
    number = number * 10 + (uint32_t)(*at - '0');
  operand->value.addend = negative ? -(int64_t)number : number;
  return (size_t)(at - digits - 1) < (*digits == '0' ? 1 : MOST_DIGITS) ? at : NULL;
}

// Most operands are such values, with nothing but a comma between them or brackets around a base.
// Takes those, and says whether they were all.
ALWAYS_INLINE bool take_plain_operands(Assembler *as, const MipsMode *mode, Cursor *cursor,
                                       Written *written) {
  const char *text = cursor->at;
  for (unsigned count = 0; count < MIPS_OPERAND_LIMIT - 1;) {
    const char *at = cursor->at + (*cursor->at == ' ');
    MipsOperand *operand =
        start_operand(&written->operands[count++], MipsPosition_Plain, at - text);
    if (!(at = scan_plain_value(as, mode, at, operand)))
      break;
    if (*at == '(' && at[1] == '$') {
      operand = start_operand(&written->operands[count++], MipsPosition_Base, ++at - text);
      at = scan_plain_value(as, mode, at, operand);
      if (!at || *at != ')')
        break;
      at++;
    }
    if (*at && *at != ',')
      break;
    written->count = count;
    cursor->at = at + (*at != 0);
    if (!*at)
      return true;
  }
  return false;
}

bool parse_operands(Assembler *as, const MipsMode *mode, Cursor *cursor, const MatchEntry *entry,
                    Written *written) {
  written->count = 0;
  char next = cursor_peek(cursor);
  written->text = cursor->at;
  if (!next)
    return true;
  bool by_class = mips_instruction_data[entry->instruction].parsed_by_class;
  if (!by_class && take_plain_operands(as, mode, cursor, written))
    return true;
  for (;; cursor->at++) {
    const OperandClass *class = by_class ? deciding_class(entry, written->count) : NULL;
    MipsOperand *operand = add_operand(as, written, cursor, MipsPosition_Plain);
    if (!operand || !(class ? parse_by_class(as, mode, cursor, class, operand)
                            : parse_value(as, mode, cursor, operand)))
      return false;
    if (*cursor->at == ',')
      continue;
    if (!*cursor->at)
      return true;
    if (cursor_accept(cursor, '(') && !parse_base(as, mode, cursor, written))
      return false;
    if (cursor_accept(cursor, '[') && !parse_element(as, mode, cursor, written))
      return false;
    if (cursor_peek(cursor) != ',')
      return !*cursor->at || expect_end(as, cursor);
  }
}
