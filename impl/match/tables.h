// The layout of the tables that difftest-tblgen generates. Rows hold no pointers: a MatchText is an
// offset into `strings`, and each `first_` field is an index into the array of that name.
// Generated files begin with a copy of this one, so that they compile on their own.
#ifndef DIFFTEST_MATCH_TABLES_H
#define DIFFTEST_MATCH_TABLES_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t MatchText; // 0 is the empty text

// Sets of features are arrays of this many words.
enum { MATCH_FEATURE_WORDS = 8 };
typedef struct MatchFeatures {
  uint64_t words[MATCH_FEATURE_WORDS];
} MatchFeatures;

// A name and what it stands for, in a hash table with linear probing. Free slots have no length.
typedef struct MatchName {
  MatchText text;
  uint16_t length;
  uint16_t count;
  uint32_t first;
} MatchName;

typedef struct MatchNameTable {
  const MatchName *slots;
  uint32_t mask; // one less than the number of slots
} MatchNameTable;

// Registers are numbered from 1.
typedef struct MatchRegister {
  MatchText name; // of the record
  MatchText asm_name;
  uint16_t encoding;
  uint16_t class_id; // the smallest class that holds it, or 0
} MatchRegister;

typedef enum {
  MATCH_CLASS_INVALID, // class 0
  MATCH_CLASS_TOKEN,
  MATCH_CLASS_REGISTER,
  MATCH_CLASS_BY_MODE, // a RegClassByHwMode: the target picks the register class
  MATCH_CLASS_OPERAND, // an AsmOperandClass, which the target's own code tests
} MatchClassKind;

typedef struct MatchClass {
  MatchText name; // a token's text, a register class's name or an AsmOperandClass's Name
  MatchText predicate_method, render_method, parser_method, default_method;
  MatchText diagnostic_type, diagnostic;
  uint32_t first_superclass; // in `numbers`: all of them, direct or not, in increasing order
  uint16_t superclass_count;
  uint8_t kind;
  bool optional;
} MatchClass;

typedef enum {
  MATCH_STEP_OPERAND,   // parsed operand `value` gives the next `count` operands
  MATCH_STEP_TIED,      // `count` copies, one or none, of instruction operand `value`
  MATCH_STEP_IMMEDIATE, // `value` itself
  MATCH_STEP_REGISTER,  // register `value`, or none for 0
  MATCH_STEP_CUSTOM,    // the target's function named by the text `value` does all the work
} MatchStepKind;

// One step in making an instruction's operands, in order, from the parsed ones.
typedef struct MatchStep {
  int64_t value;
  uint8_t kind, count;
  uint8_t same[2]; // MATCH_STEP_TIED: two parsed operands that must be equal, if these differ
} MatchStep;

// One way to write an instruction. The mnemonic is not an operand, but literal tokens are.
typedef struct MatchEntry {
  MatchText mnemonic;
  MatchText syntax;     // what follows the mnemonic, with a '$' for each operand: "$, $"
  uint32_t first_class; // in `numbers`: one for each operand
  uint32_t first_step;
  uint32_t instruction;
  uint16_t features; // the row of `feature_sets` that it requires
  uint8_t operand_count;
  uint8_t step_count;
  bool is_alias;
} MatchEntry;

typedef struct MatchMnemonicAlias {
  MatchText to;
  uint16_t features;
} MatchMnemonicAlias;

// Says that in `mnemonic`, the operands in the mask may need the class's parser method.
typedef struct MatchOperandParser {
  MatchText mnemonic;
  uint16_t class_id, features;
  uint64_t operand_mask;
} MatchOperandParser;

typedef struct MatchVariant {
  MatchText name;
  uint32_t number;
  const MatchEntry *entries; // by mnemonic, and then in the order in which to try them
  uint32_t entry_count;
  MatchNameTable mnemonics;        // to runs of `entries`
  MatchNameTable mnemonic_aliases; // to runs of MatchTables.mnemonic_aliases
} MatchVariant;

// An operand of an instruction, after compound operands are taken apart. Outputs come first.
typedef struct MatchOperand {
  MatchText name;    // "rt", or "address.base"
  uint16_t class_id; // 0 if it has none
  int16_t tied_to;   // an earlier operand, or -1
} MatchOperand;

typedef enum {
  MATCH_IS_PSEUDO = 1 << 0,
  MATCH_IS_BRANCH = 1 << 1,
  MATCH_IS_INDIRECT_BRANCH = 1 << 2,
  MATCH_IS_CALL = 1 << 3,
  MATCH_IS_RETURN = 1 << 4,
  MATCH_IS_BARRIER = 1 << 5,
  MATCH_HAS_DELAY_SLOT = 1 << 6,
  MATCH_MAY_LOAD = 1 << 7,
  MATCH_MAY_STORE = 1 << 8,
  MATCH_HAS_SIDE_EFFECTS = 1 << 9,
  MATCH_IS_COMMUTABLE = 1 << 10,
} MatchInstructionFlag;

typedef struct MatchInstruction {
  uint64_t target_flags; // TSFlags
  MatchText name;        // of the record
  uint32_t first_operand;
  uint32_t first_implicit; // in `numbers`: the registers in Defs, and then those in Uses
  uint32_t first_entry;    // of the first variant: the run of entries that share its mnemonic
  uint16_t entry_count;
  uint16_t flags;
  uint16_t deprecated_by;       // one more than a subtarget feature that deprecates it, or 0
  MatchText deprecation_method; // ComplexDeprecationPredicate
  uint16_t implicit_def_count, implicit_use_count;
  uint8_t operand_count, def_count;
  uint8_t size; // in bytes
} MatchInstruction;

// A condition is a run of `numbers` in prefix form: an operator, then its count of arguments and
// the arguments; or MATCH_IF_FEATURE and a subtarget feature.
typedef enum { MATCH_IF_FEATURE, MATCH_IF_ALL, MATCH_IF_ANY, MATCH_IF_NONE } MatchCondition;

// An assembler predicate: one bit of the sets that entries require.
typedef struct MatchPredicate {
  MatchText name, description; // the record's name, and its PredicateName
  uint32_t first_condition;
} MatchPredicate;

// A SubtargetFeature or a Processor.
typedef struct MatchSubtarget {
  MatchText name;         // its Name field
  uint32_t first_implied; // in `numbers`: the subtarget features that it turns on directly
  uint32_t implied_count;
} MatchSubtarget;

typedef struct MatchTables {
  const char *strings;
  const uint16_t *numbers;
  const MatchVariant *variants;
  const MatchClass *classes;
  const MatchRegister *registers;
  const MatchInstruction *instructions;
  const MatchOperand *operands;
  const MatchStep *steps;
  const MatchMnemonicAlias *mnemonic_aliases;
  const MatchOperandParser *operand_parsers; // by mnemonic
  const MatchPredicate *predicates;
  const MatchSubtarget *subtarget_features, *processors;
  const uint64_t *feature_sets; // rows of `feature_words` words; row 0 is empty
  MatchNameTable tokens, register_names, register_alt_names; // to a class or a register, in `first`
  uint32_t variant_count, class_count, register_count, instruction_count, operand_parser_count;
  uint32_t predicate_count, subtarget_feature_count, processor_count, feature_words;
  bool mnemonic_first; // if not, the mnemonic may be empty and stands among the operands
} MatchTables;

// `width` bits of an operand's value, from bit `from` up, go to the encoding from bit `to` up. No
// run crosses a multiple of 64.
typedef struct EncoderRun {
  uint8_t operand, from, width;
  uint16_t to;
} EncoderRun;

typedef struct EncoderInstruction {
  uint32_t first_word; // for each 64 bits: the fixed bits, then a mask of which bits are fixed
  uint32_t first_run;
  uint16_t bit_count; // 0 if it has no encoding
  uint16_t run_count;
} EncoderInstruction;

typedef struct EncoderTables {
  const EncoderInstruction *instructions; // numbered as in MatchTables
  const uint64_t *words;
  const EncoderRun *runs;
  uint32_t instruction_count;
} EncoderTables;

#endif
