// Expanding macros, and the vocabulary that their expansions are written in.
#pragma once

#include "impl/mips/target/emit.h"

void expand_macro(Assembler *as, const MipsInstruction *macro);

// Brackets the instructions of a macro, or of a directive that makes code.

LongMacro macro_begin(Assembler *as);
void macro_end(Assembler *as, LongMacro complaint);

#define R(number) mips_register(number)
#define FPR(number) ((MipsOperand){.value.addend = (number), .register_kinds = MIPS_FPR})
#define K(number) mips_constant(number)
#define RELOCATED(op, value) mips_expression(value, MIPS_OPERATOR_##op)

#define OPERANDS(...) \
  (const MipsOperand[]){__VA_ARGS__}, sizeof((MipsOperand[]){__VA_ARGS__}) / sizeof(MipsOperand)

// Emits the 32-bit form of an instruction. The first says whether there is one for the operands;
// for the second it is an error if there is not.
bool try_put(Assembler *as, unsigned opcode, const MipsOperand *operands, size_t count);
void put(Assembler *as, unsigned opcode, const MipsOperand *operands, size_t count);
// Takes a 16-bit form if there is one that suits the place.
void put_short(Assembler *as, unsigned opcode, const MipsOperand *operands, size_t count);

#define TRY_PUT(opcode, ...) try_put(as, opcode, OPERANDS(__VA_ARGS__))
#define PUT_OPCODE(opcode, ...) put(as, opcode, OPERANDS(__VA_ARGS__))
#define PUT(mnemonic, ...) PUT_OPCODE(MipsInst_##mnemonic, __VA_ARGS__)
#define PUT_SHORT(opcode, ...) put_short(as, opcode, OPERANDS(__VA_ARGS__))

// The opcode for 64-bit values, or else the one for 32-bit values.
#define BY_WIDTH(wide, mnemonic) ((wide) ? MipsInst_D##mnemonic : MipsInst_##mnemonic)

void put_nop(Assembler *as);
void put_move(Assembler *as, unsigned to, unsigned from);
// The nop that MIPS I needs between a load and its use.
void put_load_delay(Assembler *as);

// Reports the macro's first error. It goes on expanding, but makes no more code.
PRINTF_LIKE(2, 3) void macro_error(Assembler *as, const char *format, ...);

// The assembler's temporary register. Under `.set noat`, asking for it is an error.
unsigned take_at(Assembler *as);

// Code for two kinds of symbol: forms_begin(); ...; forms_next(); ...; forms_end().
void forms_begin(Assembler *as);
void forms_next(Assembler *as);
void forms_end(Assembler *as, ChoiceKind kind, Symbol *symbol);

// Code that fills its own delay slots. The first returns what the second needs.
bool hand_schedule_begin(Assembler *as);
void hand_schedule_end(Assembler *as, bool was_noreorder);

// The target of a branch over the next `count` instructions, and the place where it lands.
MipsOperand skip_target(Assembler *as, unsigned count);
void place_skip_label(Assembler *as, Symbol *label);
void place_label_after_slot(Assembler *as);

static inline bool has_only_compact_branches(const Assembler *as) {
  return HAS(as, MicroMips) && HAS(as, Mips32r6);
}

static inline unsigned register_of(const MipsInstruction *macro, size_t index) {
  return (unsigned)macro->operands[index].value.addend;
}

// A number whose upper half is all zeros or all ones, such as 0x80000000 or ~0x80000000, as the
// signed word that its lower half is.
static inline int64_t as_word(int64_t number) {
  return fits_signed(number, 33) ? (int32_t)(uint32_t)number : number;
}

static inline int64_t wrapping_add(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline Value value_plus(Value value, int64_t offset) {
  return (Value){value.symbol, wrapping_add(value.addend, offset)};
}

// constants.c

// `wide` allows more than 32 bits.
void load_constant(Assembler *as, unsigned target, int64_t number, bool wide);
// A macro's constant operand, as wide as the general registers.
int64_t immediate_of(const Assembler *as, const MipsInstruction *macro, size_t index);
// The register operand or, for a constant, $at loaded with it.
unsigned operand_in_register(Assembler *as, const MipsInstruction *macro, size_t index, bool wide);
void expand_load_float(Assembler *as, const MipsInstruction *macro);

// arithmetic.c

void expand_alu_immediate(Assembler *as, const MipsInstruction *macro);
void expand_divide(Assembler *as, const MipsInstruction *macro);
void expand_multiply(Assembler *as, const MipsInstruction *macro);
void expand_rotate(Assembler *as, const MipsInstruction *macro);
void expand_absolute(Assembler *as, const MipsInstruction *macro);
void expand_truncate(Assembler *as, const MipsInstruction *macro);
void expand_byte_align(Assembler *as, const MipsInstruction *macro);

// comparisons.c

void expand_set(Assembler *as, const MipsInstruction *macro);
void expand_branch(Assembler *as, const MipsInstruction *macro);

// addresses.c

// Address arithmetic, in the width of the ABI's pointers.
void put_address_sum(Assembler *as, unsigned target, unsigned left, unsigned right);
void put_address_offset(Assembler *as, unsigned target, unsigned base, MipsOperand offset);
// Adds `base`, unless it is $0.
void put_base(Assembler *as, unsigned target, unsigned base);
void put_got_load(Assembler *as, unsigned target, MipsOperand entry);
// A load from a GOT of more than 64 KiB.
void put_large_got_load(Assembler *as, unsigned target, Value value, bool call);
// The nop that the second form needs if it starts by reading $gp, just after that was loaded.
bool gp_is_loading(const Assembler *as);
// Whether the address may turn out to be in reach of $gp.
bool may_be_small_data(Assembler *as, Value address);
// Loads all of an address but its %lo, plus `base`, in code that is not PIC.
void load_high_part(Assembler *as, unsigned target, Value address, unsigned base);
// Loads the symbol's own address, in PIC code for o32.
void load_from_old_got(Assembler *as, unsigned target, Symbol *symbol);
void load_address(Assembler *as, unsigned target, Value address);
// The address operand, with a constant as wide as pointers are.
MipsOperand address_of(const Assembler *as, const MipsInstruction *macro, size_t index);
void expand_load_address(Assembler *as, const MipsInstruction *macro);

// memory.c

// A load or store of `data` at a constant distance from `base`.
void put_frame_access(Assembler *as, unsigned opcode, unsigned data, int64_t offset, unsigned base);
// Loads an FPU register, or on MIPS I a pair, from an offset that is known to fit.
void put_double_load(Assembler *as, unsigned target, MipsOperand offset, unsigned base);
void expand_memory(Assembler *as, const MipsInstruction *macro);
void expand_unaligned(Assembler *as, const MipsInstruction *macro);

// calls.c

void expand_jump(Assembler *as, const MipsInstruction *macro);
