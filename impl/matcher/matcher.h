// The model of an assembly matcher: which texts stand for which instructions, in what order.
// See target.h for how errors are reported.
#pragma once

#include "impl/matcher/target.h"

typedef struct MatcherClass MatcherClass;
typedef VEC(MatcherClass *) MatcherClasses;

struct MatcherClass {
  MatchClassKind kind;
  Str name;
  Str predicate_method, render_method, parser_method, default_method;
  Str diagnostic_type, diagnostic;
  bool optional;
  bool is_intersection;        // of register classes; no entry names it
  MatcherClasses superclasses; // all of them, direct or not
  uint32_t id;                 // from 1, in order of precedence
  // What the order is made from.
  const TdRecord *record;
  MatcherClasses parents;
  const MatcherClass *root; // the end of the chain of first parents
  uint32_t depth;           // the length of that chain
  Str sort_name;
  const uint64_t *members;
  uint32_t member_count;
  bool is_closed; // `superclasses` is complete
};

// The assembler predicates that something requires. Equal sets are one object.
typedef struct FeatureSet {
  Numbers predicates; // in increasing order
  uint32_t number;
} FeatureSet;

typedef struct MatcherStep {
  MatchStep step;
  const MatcherClass *class; // of a MATCH_STEP_OPERAND
} MatcherStep;

typedef struct MatcherEntry {
  Str mnemonic; // in lower case
  Str syntax;
  const Instruction *instruction;
  const FeatureSet *features;
  MatcherClass **classes;
  MatcherStep *steps;
  uint32_t operand_count, step_count;
  Str converter;          // if not empty, it replaces the steps
  const TdRecord *record; // the instruction or the InstAlias
  uint32_t variant;       // its place in Matcher.variants
  // What the order is made from.
  uint32_t mnemonic_rank, listed_predicates, position;
  int64_t size;
} MatcherEntry;

typedef struct MnemonicAlias {
  Str to;
  const FeatureSet *features;
} MnemonicAlias;

// In the order in which to try them.
typedef VEC(MnemonicAlias) MnemonicAliases;

typedef struct MatcherVariant {
  Str name;
  uint32_t number;
  VEC(MatcherEntry *) entries;
  Map mnemonic_aliases; // to MnemonicAliases
} MatcherVariant;

typedef struct OperandParser {
  Str mnemonic;
  const MatcherClass *class;
  const FeatureSet *features;
  uint64_t operand_mask;
} OperandParser;

typedef struct Matcher {
  Target *target;
  bool mnemonic_first;
  VEC(MatcherVariant) variants;
  MatcherClasses classes;                 // by id; the first is NULL
  MatcherClass **class_of_register;       // by number: the smallest class that holds it, or NULL
  Map tokens;                             // to a MatcherClass
  Map register_sets;                      // from its members to a MatcherClass
  Map register_names, register_alt_names; // to a Register
  VEC(OperandParser) operand_parsers;
  Map feature_sets;    // to a FeatureSet; the first is empty
  IntMap class_of;     // from the index of a record to its MatcherClass
  IntMap requirements; // from a list of Predicates to what it requires
} Matcher;

Matcher *matcher_build(Target *target);

// The one FeatureSet with these predicates, which may repeat and be in any order.
const FeatureSet *matcher_feature_set(Matcher *matcher, uint32_t *predicates, size_t count);

// The class that parses an operand of this type, or NULL.
MatcherClass *matcher_class_of_type(const Matcher *matcher, const OperandType *type);

// A class counts as its own subclass.
bool matcher_is_subclass(const MatcherClass *class, const MatcherClass *superclass);

// Adds a warning for each pair of entries between which only their order decides.
void matcher_report_ambiguities(const Matcher *matcher);
