// An instruction form with a value for each operand, and its text.
#pragma once

#include "harness/asm/generate/draft.h"

typedef enum {
  SPELLED_REGISTER,      // `number`, of the operand's kind
  SPELLED_NAMED,         // a general register by its ABI name
  SPELLED_WRONG_KIND,    // `number`, of another kind
  SPELLED_CONSTANT,      // `number`
  SPELLED_EXPRESSION,    // arithmetic that comes to `number`
  SPELLED_SYMBOL,        // `symbol` plus `number`
  SPELLED_REGISTER_LIST, // `number` is the mask
  SPELLED_TEXT,
  SPELLED_NOT_AT_ALL,
} Spelling;

typedef struct OperandValue {
  Spelling spelling;
  Placement symbol;
  MipsOperator op; // around a constant or a symbol
  int64_t number;
  const char *text;
} OperandValue;

typedef VEC(OperandValue) OperandValues;

typedef struct FormStatement {
  const MatchEntry *form;
  OperandValue operands[MIPS_OPERAND_LIMIT + 1];
  size_t operand_count; // differs from the form's in a near miss
} FormStatement;

// With a newline.
void write_statement(Draft *draft, const FormStatement *statement);
void write_number(Buffer *out, int64_t number);
