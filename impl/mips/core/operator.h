// The infix operators of an expression.
#pragma once

#include <stdint.h>

typedef enum {
  OP_ASSIGN, // not written: ties a symbol to its value
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_OR,
  OP_OR_NOT,
  OP_XOR,
  OP_AND,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_GREATER,
  OP_GREATER_EQUAL,
  OP_LOGICAL_AND,
  OP_LOGICAL_OR,
  OP_COUNT
} Operator;

const char *operator_spelling(Operator op);

// Defined for all operands: sums wrap, and a division by 0 is one by 1.
int64_t operator_apply(Operator op, int64_t a, int64_t b);
