// A form is one def of the description: a mnemonic with one list of operand classes.
#pragma once

#include "impl/match/match.h"
#include "impl/mips/isa/instruction.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef MipsClassData OperandClass;

// Forms with one mnemonic, in the order in which to try them.
typedef struct Forms {
  const MatchEntry *begin, *end;
} Forms;

// The operands as written.
typedef struct Written {
  const char *text; // where their columns count from
  unsigned count;
  MipsOperand *operands; // room for MIPS_OPERAND_LIMIT
} Written;

// Why an operand is not of a class. A later reason means that it came closer.
typedef enum {
  FITS,
  MISFIT_POSITION,
  MISFIT_KIND,
  MISFIT_NOT_CONSTANT,
  MISFIT_RANGE,
  MISFIT_ALIGNMENT,
  MISFIT_RELATION,
} Misfit;

static inline const MatchInstruction *form_of(const MatchEntry *entry) {
  return &mips_match_tables.instructions[entry->instruction];
}

static inline const OperandClass *form_class(const MatchInstruction *form, unsigned index) {
  return &mips_class_data[mips_match_tables.operands[form->first_operand + index].class_id];
}

// The predicates that the form needs and the mode lacks.
static inline uint64_t form_lacks(const MatchEntry *entry, const MipsMode *mode) {
  return mips_match_tables.feature_sets[entry->features] & ~mode->predicates;
}

static inline bool class_is_register(const OperandClass *class) {
  return class->kind <= MipsKind_Pc;
}

// match_find() for a name in a statement. A short one that was met before takes one comparison.
static inline const MatchName *find_name(NameMemo memo, const MatchNameTable *table, Str name) {
  if (name.length - 1 >= sizeof(uint64_t))
    return match_find(&mips_match_tables, table, name);
  uint64_t key =
      load_integer((const uint8_t *)name.data, sizeof key, true) >> (64 - 8 * name.length);
  struct NameMemo *slot = &memo[key * 0x9e3779b97f4a7c15 >> (64 - NAME_MEMO_BITS)];
  if (slot->key != key)
    *slot = (struct NameMemo){key, match_find(&mips_match_tables, table, name)};
  return slot->found;
}

// Copies `count` operands to `full`, and fills in those that were left out. Returns false if the
// form cannot take that many.
bool form_complete(const MatchInstruction *form, const MipsOperand *operands, unsigned count,
                   MipsOperand *full);

// Tests operand `index` of a complete list that came from source text.
Misfit form_test_operand(const MatchInstruction *form, const MipsOperand *operands, unsigned index);

// `entry` is any of the mnemonic's. Reports its own errors.
bool parse_operands(Assembler *as, const MipsMode *mode, Cursor *cursor, const MatchEntry *entry,
                    Written *written);

// These report an error and return false.
bool explain_unknown_mnemonic(Assembler *as, const MipsMode *mode, Str mnemonic);
bool explain_mismatch(Assembler *as, const MipsMode *mode, Forms forms, const Written *written,
                      unsigned forced_size);

// Reports a register that fits its field, but that the mode cannot use as the instruction does.
// Returns false if that is an error.
bool check_register_groups(Assembler *as, const MipsMode *mode, const char *text,
                           const MipsInstruction *instruction);
