// A target description as the generators see it: registers, instructions and features.
// Everything in this library reports a malformed description at the record concerned and then calls
// arena_abandon(), so it must run under arena_run().
#pragma once

#include "impl/match/tables.h"
#include "impl/support/map.h"
#include "impl/tablegen/record.h"

enum { TARGET_NESTING_LIMIT = 200 };

typedef VEC(uint32_t) Numbers;

typedef struct Register {
  Str name, asm_name;
  const TdRecord *record; // for a tuple, that of its first member
  const TdRecord *tuples; // the RegisterTuples that made it, or NULL
  int64_t position;
  uint32_t number; // from 1
} Register;

typedef struct RegisterClass {
  const TdRecord *record;
  const uint64_t *members; // a bit for each register number
  uint32_t member_count;
  int64_t size, spill_size, spill_alignment;
} RegisterClass;

// What an instruction's operand is declared as.
typedef struct OperandType {
  const TdRecord *record;
  const TdRecord *match_class;    // its AsmOperandClass, if any
  const RegisterClass *registers; // of a RegisterClass or a RegisterOperand
  const TdRecord *by_mode;        // in place of `registers`, a RegClassByHwMode
  const TdValue *parts;           // MIOperandInfo, if that is not empty
  uint32_t width;                 // the number of operands that it becomes
  bool is_operand;                // derives from Operand
} OperandType;

// An operand after compound ones are taken apart.
typedef struct Slot {
  Str name;                // of a part; may be empty
  const OperandType *type; // NULL for a part that is not a def
  int tied_to;             // an earlier slot, or -1
} Slot;

typedef struct Operand {
  Str name;
  const OperandType *type;
  uint32_t first_slot;
} Operand;

typedef struct Instruction {
  const TdRecord *record;
  Str name;
  Operand *operands; // outputs first
  Slot *slots;
  uint32_t operand_count, slot_count, output_slot_count;
  uint32_t number;
} Instruction;

typedef struct Predicate {
  Str name, description;
  Numbers condition; // as MatchCondition describes it
  uint32_t number;
} Predicate;

typedef struct Target {
  Arena *arena;
  Diagnostics *diagnostics;
  const TdRecords *records;
  const TdRecord *record, *parser;
  bool before_llvm_22;       // judged by its Target.td; the rules for aliases changed then
  VEC(Register *) registers; // by number; the first is NULL
  VEC(RegisterClass *) register_classes;
  size_t register_words;
  const TdRecord *last_non_register; // that a set expression named
  VEC(Instruction *) instructions;
  VEC(Predicate *) predicates;
  TdRecordVec subtarget_features;
  // From a record's index to what was made of it.
  IntMap register_of, register_class_of, set_of, type_of, instruction_of, predicate_of, feature_of;
} Target;

Target *target_read(const TdRecords *records, Diagnostics *diagnostics);

PRINTF_LIKE(3, 4)
_Noreturn void target_fail(const Target *target, const TdRecord *record, const char *format, ...);

// The defs that derive from a class, with digits in their names compared as numbers.
TdRecordVec target_defs(const Target *target, const char *class_name);

// Fields that a description must set.
Str target_string(const Target *target, const TdRecord *record, const char *field);
const TdValue *target_dag(const Target *target, const TdRecord *record, const char *field);
const TdValue *target_list(const Target *target, const TdRecord *record, const char *field);
// A list whose items all derive from a class.
const TdValue *target_def_list(const Target *target, const TdRecord *record, const char *field,
                               const char *class_name);

// What a HwModeSelect, which may be NULL, gives for the default mode, or NULL.
const TdRecord *target_default_mode(const TdRecord *select);

static inline bool dag_operator_is(const TdValue *dag, const char *name) {
  const TdRecord *head = td_as_def(td_dag_operator(dag));
  return head && str_is(head->name, name);
}

static inline bool bit_is_set(const uint64_t *words, size_t bit) {
  return words[bit / 64] >> bit % 64 & 1;
}

static inline void set_bit(uint64_t *words, size_t bit) {
  words[bit / 64] |= 1ULL << bit % 64;
}

// Copies the text only if it has capitals.
Str lower_case(Arena *arena, Str text);

// registers.c
void registers_read(Target *target);
// The registers of a Register, a RegisterTuples or a RegisterClass, in order; else just 0.
const Numbers *registers_of(Target *target, const TdRecord *record, unsigned depth);
bool registers_within(const Target *target, const uint64_t *inner, const uint64_t *outer);

// register_sets.c: the registers that a set expression in `owner` gives, in order.
Numbers register_set_evaluate(Target *target, const TdRecord *owner, const TdValue *expression,
                              unsigned depth);

// instructions.c
void instructions_read(Target *target);
const OperandType *operand_type(Target *target, const TdRecord *record);
const Operand *instruction_operand(const Instruction *instruction, Str name);
const Operand *instruction_operand_at(const Instruction *instruction, uint32_t slot);
// The first slot of "operand", or that of "operand.part" or of a named part; -1 if there is none.
int instruction_slot(const Instruction *instruction, Str name);

// features.c
void features_read(Target *target);
uint32_t subtarget_feature_number(const Target *target, const TdRecord *feature);
