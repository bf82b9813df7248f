#include "impl/mips/core/operator.h"

const char *operator_spelling(Operator op) {
  static const char *const SPELLINGS[OP_COUNT] = {
      "",  "+", "-",  "*",  "/", "%",  "<<", ">>", "|",  "!",
      "^", "&", "==", "!=", "<", "<=", ">",  ">=", "&&", "||"};
  return SPELLINGS[op];
}

int64_t operator_apply(Operator op, int64_t a, int64_t b) {
  uint64_t left = (uint64_t)a, right = (uint64_t)b;
  switch (op) {
  case OP_ASSIGN:
  case OP_ADD:
    return (int64_t)(left + right);
  case OP_SUBTRACT:
    return (int64_t)(left - right);
  case OP_MULTIPLY:
    return (int64_t)(left * right);
  case OP_DIVIDE:
    return b == -1 ? (int64_t)-left : b ? a / b : a;
  case OP_REMAINDER:
    return b == -1 || !b ? 0 : a % b;
  case OP_SHIFT_LEFT:
    return right < 64 ? (int64_t)(left << right) : 0;
  case OP_SHIFT_RIGHT:
    return right < 64 ? (int64_t)(left >> right) : 0;
  case OP_OR:
    return a | b;
  case OP_OR_NOT:
    return a | ~b;
  case OP_XOR:
    return a ^ b;
  case OP_AND:
    return a & b;
  case OP_EQUAL:
    return -(a == b);
  case OP_NOT_EQUAL:
    return -(a != b);
  case OP_LESS:
    return -(a < b);
  case OP_LESS_EQUAL:
    return -(a <= b);
  case OP_GREATER:
    return -(a > b);
  case OP_GREATER_EQUAL:
    return -(a >= b);
  case OP_LOGICAL_AND:
    return a && b;
  case OP_LOGICAL_OR:
    return a || b;
  case OP_COUNT:
    break;
  }
  return 0;
}
