// Putting machine instructions into the output.
#pragma once

#include "impl/mips/target/state.h"

// With the nops and the delay slot that it needs, unless under `.set noreorder`.
void emit_instruction(Assembler *as, const MipsInstruction *instruction);

// Ends a run of instructions: what follows may be anything.
void end_code(Assembler *as);

void begin_noreorder(Assembler *as);
void end_noreorder(Assembler *as);

// The width that the delay slot of an instruction with these flags must have; else 0.
static inline unsigned slot_size_after(uint32_t flags) {
  return flags & MIPS_SLOT_16 ? 2 : flags & MIPS_SLOT_32 ? 4 : 0;
}

static inline unsigned slot_size(const Assembler *as) {
  return slot_size_after(as->target->history.recent[0].flags);
}

// A 32-bit microMIPS instruction is two halfwords, the high one first in either byte order.
static inline uint32_t instruction_order(const Assembler *as, uint32_t bits, bool micromips) {
  return micromips && !as->format.big_endian ? bits << 16 | bits >> 16 : bits;
}

static inline void write_bits(Assembler *as, uint32_t bits, unsigned size) {
  if (size == 4)
    emit_integer(as, instruction_order(as, bits, HAS(as, MicroMips)), 4);
  else
    emit_integer(as, bits, 2);
}

// Padding is made of the nops that suit the section's latest instruction or `.align`.
static inline void note_code_mode(Assembler *as) {
  as->code_mode = HAS(as, MicroMips) && !HAS(as, Insn32);
}

// A `size` of 0 asks for the shortest.
void write_nop(Assembler *as, unsigned size);

static inline void begin_waiting_variant(Assembler *as) {
  if (as->target->expansion.variant_waits)
    variant_begin(as);
  as->target->expansion.variant_waits = false;
}

// fields.c

// Writes the instruction alone, with its fixup.
void write_instruction(Assembler *as, const MipsInstruction *instruction);
// The relocation type that the instruction's field takes without an operator.
uint8_t field_relocation(unsigned field);

// choices.c

// Ends a variant that will be decided by `choice`.
void choice_end(Assembler *as, Choice choice, Value value);

// Why a macro of several instructions deserves a warning.
typedef enum { LONG_MACRO_FINE, LONG_MACRO_FORBIDDEN, LONG_MACRO_IN_SLOT } LongMacro;
void warn_of_long_macro(Assembler *as, LongMacro complaint, Location location);

// branches.c

// Writes a branch, in each form that it may need to reach its target.
void write_branch(Assembler *as, const MipsInstruction *branch, bool with_nop);
// The microMIPS branch that does the same without a delay slot, if there is one.
bool build_compact_branch(Assembler *as, const MipsInstruction *branch, MipsInstruction *compact);
