// Parses expressions, with GNU as's operators and precedence.
#include "impl/mips/core/state.h"

enum { RANK_NONE, RANK_OR, RANK_AND, RANK_COMPARE, RANK_ADD, RANK_BITS, RANK_MULTIPLY };

typedef struct Infix {
  Operator op;
  int rank;
} Infix;

static bool binary(Assembler *as, Cursor *cursor, int above, Value *value);

static Infix infix(Cursor *cursor) {
  switch (*cursor->at++) {
  case '+':
    return (Infix){OP_ADD, RANK_ADD};
  case '-':
    return (Infix){OP_SUBTRACT, RANK_ADD};
  case '*':
    return (Infix){OP_MULTIPLY, RANK_MULTIPLY};
  case '/':
    return (Infix){OP_DIVIDE, RANK_MULTIPLY};
  case '%':
    return (Infix){OP_REMAINDER, RANK_MULTIPLY};
  case '^':
    return (Infix){OP_XOR, RANK_BITS};
  case '|':
    return cursor_accept(cursor, '|') ? (Infix){OP_LOGICAL_OR, RANK_OR} : (Infix){OP_OR, RANK_BITS};
  case '&':
    return cursor_accept(cursor, '&') ? (Infix){OP_LOGICAL_AND, RANK_AND}
                                      : (Infix){OP_AND, RANK_BITS};
  case '!':
    if (cursor_accept(cursor, '='))
      return (Infix){OP_NOT_EQUAL, RANK_COMPARE};
    return (Infix){cursor_accept(cursor, '!') ? OP_XOR : OP_OR_NOT, RANK_BITS};
  case '=':
    return (Infix){OP_EQUAL, cursor_accept(cursor, '=') ? RANK_COMPARE : RANK_NONE};
  case '<':
    if (cursor_accept(cursor, '<'))
      return (Infix){OP_SHIFT_LEFT, RANK_MULTIPLY};
    if (cursor_accept(cursor, '>'))
      return (Infix){OP_NOT_EQUAL, RANK_COMPARE};
    return (Infix){cursor_accept(cursor, '=') ? OP_LESS_EQUAL : OP_LESS, RANK_COMPARE};
  case '>':
    if (cursor_accept(cursor, '>'))
      return (Infix){OP_SHIFT_RIGHT, RANK_MULTIPLY};
    return (Infix){cursor_accept(cursor, '=') ? OP_GREATER_EQUAL : OP_GREATER, RANK_COMPARE};
  default:
    return (Infix){OP_ADD, RANK_NONE};
  }
}

// `1b`, `1f` or `1$`, or an integer.
static bool number(Assembler *as, Cursor *cursor, Value *value) {
  const char *start = cursor->at;
  Wide wide;
  if (!read_integer(&cursor->at, &wide) || wide > UINT64_MAX)
    return error_at(as, start, "this number does not fit in 64 bits");
  *value = constant((int64_t)(uint64_t)wide);
  char suffix = *cursor->at;
  if (!char_is(suffix, CHAR_NAME))
    return true;
  if (!strchr("bf$", suffix) || wide > INT32_MAX || char_is(cursor->at[1], CHAR_NAME)) {
    cursor->at = start;
    return error_at(as, start, "'%.*s' is not an integer", (int)cursor_word(cursor).length, start);
  }
  cursor->at++;
  Symbol *label = suffix == '$' ? scoped_label(as, (uint64_t)wide | SCOPED_LABEL)
                                : numbered_label(as, (uint64_t)wide, suffix == 'f');
  if (!label)
    return error_at(as, start, "no label '%llu:' comes before this", (unsigned long long)wide);
  label->flags |= SYMBOL_REFERENCED;
  *value = label->kind == SYMBOL_CONSTANT ? constant(label->number) : (Value){label, 0};
  return true;
}

static bool descend(Assembler *as, const char *at) {
  return ++as->core->expression_depth <= LIMIT_EXPRESSION_DEPTH ||
         error_at(as, at, "this expression is nested deeper than the limit of %d",
                  LIMIT_EXPRESSION_DEPTH);
}

static bool lazy_symbol(Assembler *as, Symbol *symbol, const char *at, Value *value) {
  if (symbol->flags & SYMBOL_RESOLVING)
    return error_at(as, at, "'%s' is defined in terms of itself", symbol->name);
  Cursor text = {int_map_get(&as->core->lazy_texts, (uintptr_t)symbol)};
  charge_expansion(as, 1, strlen(text.at) + STATEMENT_SLACK);
  symbol->flags |= SYMBOL_RESOLVING;
  bool parsed = descend(as, at) && binary(as, &text, RANK_NONE, value);
  as->core->expression_depth--;
  symbol->flags &= ~SYMBOL_RESOLVING;
  return parsed;
}

// `.startof.(s)` and `.sizeof.(s)` name the symbols that the linker defines for a section.
static Symbol *section_measure(Assembler *as, Cursor *cursor, Str measure) {
  Str section;
  if (!expect_char(as, cursor, '(') || !parse_name(as, cursor, &section) ||
      !expect_char(as, cursor, ')'))
    return NULL;
  return symbol_named(
      as, str_of(str_format(as->arena, "%.*s%.*s", STR_ARG(measure), STR_ARG(section))));
}

static bool name(Assembler *as, Cursor *cursor, Value *value) {
  const char *start = cursor->at;
  Str word;
  if (!parse_name(as, cursor, &word))
    return false;
  Symbol *symbol;
  if (*start == '.' && word.length == 1) {
    symbol = symbol_here(as);
    if (symbol->kind == SYMBOL_LABEL && !as->core->adds_data)
      target_dot(as, symbol);
  } else if (*start == '$' && target_register_key(as, word)) {
    return error_at(as, start, "the register %.*s cannot be part of an expression", STR_ARG(word));
  } else if (*start == '.' && cursor_peek(cursor) == '(' &&
             (str_is(word, ".startof.") || str_is(word, ".sizeof."))) {
    symbol = section_measure(as, cursor, word);
    if (!symbol)
      return false;
  } else {
    symbol = symbol_named(as, word);
  }
  if (symbol->kind == SYMBOL_REGISTER)
    return error_at(as, start, "'%s' is a register, and cannot be part of an expression",
                    symbol->name);
  if (symbol->flags & SYMBOL_LAZY)
    return lazy_symbol(as, symbol, start, value);
  if (symbol->kind == SYMBOL_CONSTANT) {
    *value = constant(symbol->number);
    return true;
  }
  symbol->flags |= SYMBOL_REFERENCED;
  *value = (Value){symbol, 0};
  return true;
}

static bool operand(Assembler *as, Cursor *cursor, Value *value);

static bool prefixed(Assembler *as, Cursor *cursor, Value *value) {
  char prefix = *cursor->at++;
  if (prefix == '(' || prefix == '[')
    return binary(as, cursor, RANK_NONE, value) &&
           expect_char(as, cursor, prefix == '(' ? ')' : ']');
  if (!operand(as, cursor, value))
    return false;
  if (prefix == '-')
    *value = value_combine(as, OP_SUBTRACT, constant(0), *value);
  else if (prefix == '~')
    *value = value_combine(as, OP_XOR, *value, constant(-1));
  else if (prefix == '!')
    *value =
        value_combine(as, OP_AND, value_combine(as, OP_EQUAL, *value, constant(0)), constant(1));
  return true;
}

static bool operand(Assembler *as, Cursor *cursor, Value *value) {
  char first = cursor_peek(cursor);
  if (char_is(first, CHAR_DIGIT))
    return number(as, cursor, value);
  if (char_is(first, CHAR_NAME_START) || first == '"')
    return name(as, cursor, value);
  switch (first) {
  case '\'':
    *value = constant(read_character(&cursor->at));
    return true;
  case '(':
  case '[':
  case '+':
  case '-':
  case '~':
  case '!': {
    bool parsed = descend(as, cursor->at) && prefixed(as, cursor, value);
    as->core->expression_depth--;
    return parsed;
  }
  default:
    return error_at(as, cursor->at, "expected an expression");
  }
}

// Takes a register or another name for one, and returns its key; else 0.
static unsigned accept_register(Assembler *as, Cursor *cursor) {
  Cursor after = *cursor;
  Str word = cursor_word(&after);
  const char *alias = as->has_register_aliases ? symbol_register_alias(as, word) : NULL;
  if (alias)
    word = str_of(alias);
  unsigned key = str_starts_with(word, STR("$")) ? target_register_key(as, word) : 0;
  if (key)
    *cursor = after;
  return key;
}

// Macros ask whether two of their arguments are the same register.
static bool first_operand(Assembler *as, Cursor *cursor, int above, Value *value) {
  Cursor after = *cursor;
  bool may_compare =
      above < RANK_COMPARE && (as->has_register_aliases || cursor_peek(&after) == '$');
  unsigned left = may_compare ? accept_register(as, &after) : 0;
  Infix found = left && cursor_peek(&after) ? infix(&after) : (Infix){0};
  if (found.rank != RANK_COMPARE || (found.op != OP_EQUAL && found.op != OP_NOT_EQUAL))
    return operand(as, cursor, value);
  *cursor = after;
  unsigned right = accept_register(as, cursor);
  if (!right && !binary(as, cursor, RANK_COMPARE, value))
    return false;
  *value = constant(operator_apply(found.op, left, right));
  return true;
}

static bool binary(Assembler *as, Cursor *cursor, int above, Value *value) {
  if (!first_operand(as, cursor, above, value))
    return false;
  for (;;) {
    char next = cursor_peek(cursor);
    if (!next || next == ',' || next == '(')
      return true;
    Cursor after = *cursor;
    Infix found = infix(&after);
    if (found.rank <= above)
      return true;
    *cursor = after;
    Value right = constant(0);
    if (!cursor_peek(cursor) || *cursor->at == ',')
      warning_at(as, cursor->at, "an operand is missing here, and is taken as 0");
    else if (!binary(as, cursor, found.rank, &right))
      return false;
    *value = value_combine(as, found.op, *value, right);
  }
}

bool parse_expression(Assembler *as, Cursor *cursor, Value *value) {
  // Most are one small number.
  const char *at = cursor->at + (*cursor->at == '-');
  Wide wide;
  if (char_is(*at, CHAR_DIGIT) && read_integer(&at, &wide) && wide <= INT64_MAX &&
      (!*at || *at == '(' || *at == ',')) {
    *value = constant(*cursor->at == '-' ? -(int64_t)wide : (int64_t)wide);
    cursor->at = at;
    return true;
  }
  return binary(as, cursor, RANK_NONE, value);
}

bool parse_constant(Assembler *as, Cursor *cursor, int64_t *number) {
  cursor_peek(cursor);
  const char *start = cursor->at;
  Value value;
  if (!parse_expression(as, cursor, &value))
    return false;
  if (value.symbol)
    value = value_resolve_now(as, value);
  *number = value.addend;
  return !value.symbol || error_at(as, start, "expected a constant whose value is known here");
}
