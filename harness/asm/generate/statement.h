// An instruction form with a value for each operand, and its text.
#pragma once

#include "harness/asm/generate/draft.h"

// How a symbol is defined.
typedef enum {
  PLACED_EXTERNAL,
  PLACED_NUMERIC_AFTER,
  PLACED_NUMERIC_BEFORE,
  PLACED_CODE_AFTER,
  PLACED_CODE_BEFORE,
  PLACED_CODE_GLOBAL,
  PLACED_CODE_WEAK,
  PLACED_DOT_L_AFTER,
  PLACED_DOLLAR_AFTER,
  PLACED_FIRST_DATA,
  PLACED_DATA_AFTER = PLACED_FIRST_DATA,
  PLACED_DATA_BEFORE,
  PLACED_DATA_GLOBAL,
  PLACED_DATA_HIDDEN,
  PLACED_WEAK_UNDEFINED,
  PLACED_COMMON,
  PLACEMENT_COUNT
} Placement;

typedef enum {
  SPELLED_REGISTER,      // `number`, of the operand's kind
  SPELLED_NAMED,         // a general register by its ABI name
  SPELLED_WRONG_KIND,    // `number`, of another kind
  SPELLED_CONSTANT,      // `number`
  SPELLED_SYMBOL,        // `symbol` plus `number`
  SPELLED_REGISTER_LIST, // `number` is the mask
  SPELLED_PATTERN,       // `text`, in the notation of the grammar
  SPELLED_NOT_AT_ALL,
} Spelling;

typedef struct OperandValue {
  Spelling spelling;
  Placement symbol;
  MipsOperator op; // around a constant or a symbol
  int64_t number;
  const char *text;
  const char *respelling; // the rule that writes it in another way, if any
} OperandValue;

typedef VEC(OperandValue) OperandValues;

typedef struct FormStatement {
  const MatchEntry *form;
  OperandValue operands[MIPS_OPERAND_LIMIT + 1];
  size_t operand_count; // differs from the form's in a near miss
  const char *width;    // "16" or "32", for a microMIPS mnemonic; else NULL
} FormStatement;

void write_statement(Draft *draft, const FormStatement *statement);
void write_number(Buffer *out, int64_t number);
