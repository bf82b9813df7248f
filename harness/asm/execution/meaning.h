// What a statement must do, worked out from its text alone. A macro with an immediate must act like
// its register form holding that value, so this is evidence for blame that no assembler gave.
#pragma once

#include "harness/asm/trial.h"

typedef struct Rule Rule;

typedef struct Meaning {
  const Rule *rule;   // NULL for a mnemonic that has none
  const char *family; // "subtract", "unaligned load", ...; NULL without a rule
  bool is_understood; // the operands are plain enough to apply the rule
  bool narrow;        // it is defined only for sign-extended 32-bit values
  bool frees_hi_lo;   // they may be left in any state
  bool wide_registers, wide_addresses;
  uint32_t named;  // the general registers in the text
  int destination; // -1 for none
  int fpr;         // the destination, if it is in the FPU; else -1
  int sources[2];  // the second is -1 where `constant` stands for it
  bool is_float, has_constant, has_symbol;
  bool overflows; // the constant has more bits than the operation
  bool low_half;  // the symbol and constant stand in %lo()
  bool is_likely; // a branch whose delay slot runs only if it is taken
  bool is_pair;   // the result fills the destination and the register after it
  int64_t constant;
  // For a load or store: its general register or -1, and how many bytes it moves, if that is fixed.
  int data;
  uint8_t size;
  bool stores;
} Meaning;

// `earlier` is how many statements precede it in its array.
Meaning meaning_of(const AsmTarget *target, const Statement *statement, size_t earlier);

// The codes that Linux turns into SIGFPE.
enum { TRAP_OVERFLOW = 6, TRAP_DIVISION_BY_ZERO = 7 };

typedef enum {
  EXPECTS_NOTHING,
  EXPECTS_RESULT, // `value` in the destination
  EXPECTS_SINGLE, // `value` in the FPU's destination
  EXPECTS_DOUBLE,
  EXPECTS_BRANCH, // taken if `value`
  EXPECTS_ACCESS, // that starts at address `value`
  EXPECTS_TRAP,   // whose code is `value`, where that is fixed
  EXPECTS_NO_TRAP,
} ExpectationKind;

typedef struct Expectation {
  ExpectationKind kind;
  int64_t value;
} Expectation;

// `a` and `b` are the sources' values, sign-extended. `b` includes the address of any symbol.
Expectation meaning_expects(const Meaning *meaning, int64_t a, int64_t b);
