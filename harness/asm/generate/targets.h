// The targets that campaigns cover, and the instruction forms that each has.
#pragma once

#include "harness/case.h"
#include "harness/rng.h"
#include "impl/mips/isa/form.h"
#include "oracles/asm/target.h"

typedef VEC(const MatchEntry *) FormList;

typedef struct GenerationTarget {
  const CaseOptions *options;
  AsmTarget target;
  MipsMode mode;
  bool micromips;
  // The forms that the target has, and some kinds of them.
  FormList forms, macros, branches, compact, with_hazards, for_slots;
  // A variant is what the target becomes after the `setting` of a .set or .module.
  VEC(struct GenerationTarget) variants;
  const char *setting;
  FormList switched; // the forms that the setting brings or takes away
} GenerationTarget;

// With any target option there is just that target. Otherwise each of a list of ISAs and ABIs
// comes in every byte order and code model.
const CaseOptions *random_target_options(Arena *arena, Rng *rng, const CaseOptions *fixed);
// The same, now and then with another mode, or with o32 on a 64-bit CPU.
const CaseOptions *varied_target_options(Arena *arena, Rng *rng, const CaseOptions *fixed);
// Any mixture of options. It may be invalid, or one that a tool refuses outright.
const CaseOptions *any_target_options(Arena *arena, Rng *rng, const CaseOptions *fixed);
// NULL past the last. Each ISA and ABI comes twice, and the rest take turns.
const CaseOptions *nth_target_options(Arena *arena, uint64_t number, const CaseOptions *fixed);

// Returns NULL, or what is wrong with the options.
const char *generation_target(Arena *arena, const CaseOptions *options, GenerationTarget *target);
void add_variants(Arena *arena, Rng *rng, GenerationTarget *target);

// For the conditions in the grammar: "o32", "new_abi", "n64", "r6", "pic", and "micro" if it can
// switch to microMIPS and back.
bool target_is(const GenerationTarget *target, Str condition);

const AsmCpu *random_cpu(Rng *rng, bool in_llvm);

static inline bool target_has_form(const GenerationTarget *target, const MatchEntry *form) {
  return !form_lacks(form, &target->mode);
}

static inline const MatchVariant *all_forms(void) {
  return &mips_match_tables.variants[0];
}

// Unlike the entry's own count, this leaves out brackets.
static inline size_t form_operand_count(const MatchEntry *form) {
  return form_of(form)->operand_count;
}

static inline const OperandClass *form_operand(const MatchEntry *form, size_t index) {
  return form_class(form_of(form), (unsigned)index);
}
