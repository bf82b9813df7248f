// The stages of matcher_build().
#pragma once

#include "impl/matcher/matcher.h"

// A token or an operand in an asm string.
typedef struct Word {
  Str text;
  Str operand;       // the name in $name or ${name}; empty in any other word
  bool stands_alone; // it does not touch a word before it, so it may be a register
  Str gap;           // the separators before it
} Word;

typedef VEC(Word) Words;

// How a variant splits asm strings into words.
typedef struct Syntax {
  uint32_t variant, number;
  Str name, comment_delimiter, register_prefix;
  uint8_t roles[256];
} Syntax;

// syntax.c
Syntax syntax_read(const Target *target, const TdRecord *variant, uint32_t index);
// Replaces `words` with those of the record's AsmString.
void syntax_split(const Target *target, const Syntax *syntax, const TdRecord *record, Words *words);

// One operand that an InstAlias's result gives its instruction.
typedef struct AliasArgument {
  MatchStepKind kind; // MATCH_STEP_OPERAND, MATCH_STEP_IMMEDIATE or MATCH_STEP_REGISTER
  int64_t value;
  Str name;
  const OperandType *type;
  const Operand *operand;
  int part; // of `operand`, or -1 for all of it
} AliasArgument;

typedef struct AliasResult {
  const Instruction *instruction;
  VEC(AliasArgument) arguments;
} AliasResult;

// alias_result.c
void alias_result_read(Target *target, const TdRecord *alias, AliasResult *result);
// Whether the operand is tied to one of its own type, so that aliases leave it out.
bool operand_is_implied(const Instruction *instruction, const Operand *operand);
// Whether its parts are parsed one by one, for want of a class that parses the whole.
bool operand_is_parsed_in_parts(const OperandType *type);

// classes.c
MatcherClass *classes_add(Matcher *matcher, MatchClassKind kind, Str name, const TdRecord *record);
void classes_add_operand_classes(Matcher *matcher);
MatcherClass *classes_token(Matcher *matcher, Str text);
// Applies the token aliases, completes the superclasses and numbers the classes.
void classes_finish(Matcher *matcher);

// register_classes.c
void classes_add_register_classes(Matcher *matcher);
// The class whose only member is `reg`.
MatcherClass *classes_singleton(Matcher *matcher, const Register *reg);
void classes_relate_registers(Matcher *matcher);

// entries.c: the entries of every variant, in the order that breaks ties.
typedef VEC(MatcherEntry *) MatcherEntries;
MatcherEntries entries_read(Matcher *matcher, const Syntax *syntaxes);

// order.c
void entries_sort(const Matcher *matcher, MatcherEntries *entries);

// names.c
void names_read_registers(Matcher *matcher);
void names_read_mnemonic_aliases(Matcher *matcher);

// The features that a record's Predicates require, and how many times it lists one.
const FeatureSet *required_features(Matcher *matcher, const TdRecord *record, uint32_t *listed);
