// The operators: their names and what they take. fold.h says what they do.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  TD_OP_NONE,
  // Numbers
  TD_OP_ADD,
  TD_OP_SUB,
  TD_OP_MUL,
  TD_OP_DIV,
  TD_OP_AND,
  TD_OP_OR,
  TD_OP_XOR,
  TD_OP_SHL,
  TD_OP_SRA,
  TD_OP_SRL,
  TD_OP_NOT,
  TD_OP_LOGTWO,
  // Comparisons
  TD_OP_EQ,
  TD_OP_NE,
  TD_OP_LT,
  TD_OP_LE,
  TD_OP_GT,
  TD_OP_GE,
  // Choices. The items of !cond are each condition and then its value.
  TD_OP_IF,
  TD_OP_COND,
  // Any value
  TD_OP_CAST,
  TD_OP_ISA,
  TD_OP_EXISTS,
  TD_OP_INSTANCES,
  TD_OP_INITIALIZED,
  TD_OP_REPR,
  TD_OP_SIZE,
  TD_OP_EMPTY,
  TD_OP_SUBST,
  // Strings
  TD_OP_STRCONCAT,
  TD_OP_INTERLEAVE,
  TD_OP_SUBSTR,
  TD_OP_FIND,
  TD_OP_TOLOWER,
  TD_OP_TOUPPER,
  TD_OP_MATCH,
  // Lists
  TD_OP_LISTCONCAT,
  TD_OP_LISTSPLAT,
  TD_OP_LISTREMOVE,
  TD_OP_LISTFLATTEN,
  TD_OP_HEAD,
  TD_OP_TAIL,
  TD_OP_RANGE,
  TD_OP_FOREACH,
  TD_OP_FILTER,
  TD_OP_FOLDL,
  TD_OP_ELEMENT, // list[index]
  TD_OP_SLICE,   // list[indices]
  TD_OP_SPAN,    // first...last
  // Dags
  TD_OP_CON,
  TD_OP_DAG,
  TD_OP_GETDAGOP,
  TD_OP_SETDAGOP,
  TD_OP_GETDAGOPNAME,
  TD_OP_SETDAGOPNAME,
  TD_OP_GETDAGARG,
  TD_OP_SETDAGARG,
  TD_OP_GETDAGNAME,
  TD_OP_SETDAGNAME,
  TD_OP_COUNT,
} TdOperator;

typedef struct TdOperatorInfo {
  const char *name; // without the `!`; NULL if it has a syntax of its own
  // A letter for each operand; NULL if a function of its own reads them.
  //   n  a bit, bits or an int    s  a string           d  a dag      r  a record
  //   I  an int or ?              S  a string or ?      l  a list     L  a list or ?
  //   k  an int or a string       c  a list, string or dag            t  anything but ?
  //   K  a number or a string
  //   *  anything                  =  anything, read with the type that the result should have
  const char *operands;
  char result;     // b, i, s or d for bit, int, string or dag; 0 if it depends
  bool chains;     // takes any number of further operands, grouped from the right
  bool checks_use; // its result must suit the place where it is written, whatever follows it
} TdOperatorInfo;

extern const TdOperatorInfo TD_OPERATORS[TD_OP_COUNT];
