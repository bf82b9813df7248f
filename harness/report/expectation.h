// What a test should demand of a tool, read from a finding's record.
#pragma once

#include "harness/report/report.h"

typedef enum {
  EXPECT_NOTHING, // the record does not show the right result in a form that a test can check
  EXPECT_ACCEPTANCE,
  EXPECT_REJECTION,
  EXPECT_CODE,        // `items`: instruction words, each followed by its relocations
  EXPECT_NO_WORD,     // the code lacks the instruction word `text`
  EXPECT_RELOCATIONS, // `items`
  EXPECT_SECTION,     // the section named `text` holds `bytes`
  EXPECT_LINE,        // the output has the line `text`
  EXPECT_ROUND_TRIP,  // it reads what it prints; for assembly, to the same object
  EXPECT_DECODING,    // with the flags `text`, `bytes` decode to text that encodes them
} ExpectationKind;

// An instruction or a relocation.
typedef struct ExpectedItem {
  Str word;          // 4 or 8 hex digits
  Str text;          // its disassembly
  Str type;          // without R_MIPS_
  Str symbol;        // a global one; empty for any other target
  Str addend;        // "+0x4", or empty for 0
  bool shows_addend; // objdump prints the same one
} ExpectedItem;

typedef VEC(ExpectedItem) ExpectedItems;

typedef struct Expectation {
  ExpectationKind kind;
  const char *model; // the tool whose result is taken as the right one, if any
  ExpectedItems items;
  Str text, bytes;
  bool is_data; // the finding is about bytes that are no instructions
  bool little_endian, micromips, is_64_bit_abi;
} Expectation;

// The result is one that `tool` does not meet.
Expectation expectation_of(Arena *arena, const Reported *reported, const char *tool);

// The bytes of an instruction word, in memory order.
Str expectation_word_bytes(Arena *arena, const Expectation *expectation, Str word);
