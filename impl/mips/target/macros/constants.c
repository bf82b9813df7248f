// Putting integers and floating-point numbers into registers.
#include <inttypes.h>

#include "impl/mips/target/macros/macro.h"

static void put_wide_shift(Assembler *as, unsigned opcode, unsigned target, unsigned distance) {
  PUT_OPCODE(opcode, R(target), R(target), K(distance));
}

static void load_word(Assembler *as, unsigned target, int32_t number) {
  if (fits_signed(number, 16)) {
    PUT(ADDIU, R(target), R(ZERO), K(number));
  } else if (fits_unsigned(number, 16)) {
    PUT(ORI, R(target), R(ZERO), K(number));
  } else {
    PUT(LUI, R(target), K((uint32_t)number >> 16));
    if (number & 0xffff)
      PUT(ORI, R(target), R(target), K(number & 0xffff));
  }
}

// The short ways for a number with bits in its upper word: one halfword, or one run of ones.
static bool load_by_shifting(Assembler *as, unsigned target, uint64_t bits) {
  unsigned above = (unsigned)__builtin_clzll(bits), below = (unsigned)__builtin_ctzll(bits);
  if (above + below >= 48) {
    unsigned distance = 48 - above;
    PUT(ORI, R(target), R(ZERO), K((int64_t)(bits >> distance)));
    put_wide_shift(as, MipsInst_DSLL, target, distance);
    return true;
  }
  if (!above || (unsigned)__builtin_popcountll(bits) != 64 - above - below)
    return false;
  PUT(ADDIU, R(target), R(ZERO), K(-1));
  if (below)
    put_wide_shift(as, MipsInst_DSLL, target, above + below);
  put_wide_shift(as, MipsInst_DSRL, target, above);
  return true;
}

static void load_doubleword(Assembler *as, unsigned target, uint64_t bits) {
  uint32_t upper = (uint32_t)(bits >> 32), middle = (uint16_t)(bits >> 16), lowest = (uint16_t)bits;
  if (bits == UINT32_MAX) {
    PUT(LUI, R(target), K(0xffff));
    put_wide_shift(as, MipsInst_DSRL, target, 32);
    return;
  }
  if (upper) {
    if (load_by_shifting(as, target, bits))
      return;
    load_word(as, target, (int32_t)upper);
    put_wide_shift(as, MipsInst_DSLL, target, middle ? 16 : 32);
  }
  if (middle) {
    PUT(ORI, R(target), R(upper ? target : ZERO), K(middle));
    put_wide_shift(as, MipsInst_DSLL, target, 16);
  }
  if (lowest)
    PUT(ORI, R(target), R(target), K(lowest));
}

void load_constant(Assembler *as, unsigned target, int64_t number, bool wide) {
  if (!wide)
    number = as_word(number);
  if (fits_signed(number, 32))
    load_word(as, target, (int32_t)number);
  else if (wide && HAS(as, Gp64))
    load_doubleword(as, target, (uint64_t)number);
  else
    macro_error(as, "0x%" PRIx64 " does not fit in 32 bits", (uint64_t)number);
}

int64_t immediate_of(const Assembler *as, const MipsInstruction *macro, size_t index) {
  int64_t number = macro->operands[index].value.addend;
  return HAS(as, Gp64) ? number : as_word(number);
}

unsigned operand_in_register(Assembler *as, const MipsInstruction *macro, size_t index, bool wide) {
  if (macro->operands[index].register_kinds)
    return register_of(macro, index);
  unsigned at = take_at(as);
  load_constant(as, at, immediate_of(as, macro, index), wide);
  return at;
}

// Whether one instruction loads it.
static bool is_simple_word(uint32_t word) {
  return !(word & 0xffff) || !(word >> 16);
}

static Value pool_literal(Assembler *as, Str section_name, uint64_t bits, unsigned size) {
  Subsection *code = as->current;
  Section *pool = section_named(as, section_name);
  if (pool == code->section) {
    macro_error(as, "this macro keeps its number in %s, so it cannot stand there", pool->name);
    return (Value){0};
  }
  section_raise_alignment(pool, STANDARD_ALIGNMENT);
  as->current = section_subsection(as, pool, 0);
  emit_alignment(as, size == 4 ? 2 : 3, 0);
  Symbol *label = symbol_here(as);
  emit_integer(as, bits, size);
  as->current = code;
  return (Value){label, 0};
}

// Leaves in $at the base from which the result is the number's offset.
static MipsOperand reach_constant_data(Assembler *as, uint64_t bits) {
  Value address = pool_literal(as, STR(".rodata"), bits, 8);
  if (as->target->pic)
    put_got_load(as, take_at(as), RELOCATED(GOT, address));
  else if (has_wide_symbols(as))
    load_high_part(as, take_at(as), address, ZERO);
  else
    PUT(LUI, R(take_at(as)), RELOCATED(HI, address));
  return RELOCATED(LO, address);
}

// As in GNU as, only a doubleword move shows in .reginfo.
static void move_to_fpu(Assembler *as, unsigned opcode, unsigned source, unsigned target) {
  uint32_t used = as->target->fprs_used;
  PUT_OPCODE(opcode, R(source), FPR(target));
  if (opcode != MipsInst_DMTC1)
    as->target->fprs_used = used;
}

static void load_single(Assembler *as, unsigned target, uint32_t bits) {
  if (as->target->small_data_limit >= 4 && !is_simple_word(bits)) {
    Value address = pool_literal(as, STR(".lit4"), bits, 4);
    PUT(LWC1, FPR(target), RELOCATED(LITERAL, address), R(as->target->gp));
    return;
  }
  unsigned at = take_at(as);
  load_constant(as, at, bits, false);
  move_to_fpu(as, MipsInst_MTC1, at, target);
}

static void move_constant_to_fpu(Assembler *as, unsigned opcode, unsigned target, uint64_t bits) {
  unsigned source = bits ? take_at(as) : ZERO;
  if (bits)
    load_constant(as, source, (int64_t)bits, opcode == MipsInst_DMTC1);
  move_to_fpu(as, opcode, source, target);
}

static void construct_double(Assembler *as, unsigned target, uint64_t bits) {
  if (HAS(as, Gp64) && HAS(as, Fp64)) {
    move_constant_to_fpu(as, MipsInst_DMTC1, target, bits);
  } else if (HAS(as, Mips32r2)) {
    move_constant_to_fpu(as, MipsInst_MTC1, target, (uint32_t)bits);
    move_constant_to_fpu(as, MipsInst_MTHC1, target, bits >> 32);
  } else {
    move_constant_to_fpu(as, MipsInst_MTC1, target + 1, bits >> 32);
    move_constant_to_fpu(as, MipsInst_MTC1, target, (uint32_t)bits);
  }
}

static bool is_simple_double(const Assembler *as, uint64_t bits) {
  return as->target->options->construct_floats && is_simple_word((uint32_t)bits) &&
         is_simple_word((uint32_t)(bits >> 32));
}

static void load_double(Assembler *as, unsigned target, uint64_t bits) {
  bool can_reach_upper_half = HAS(as, Mips32r2) || (HAS(as, Fp64) ? HAS(as, Gp64) : !HAS(as, Fpxx));
  if (is_simple_double(as, bits) && can_reach_upper_half) {
    construct_double(as, target, bits);
  } else if (as->target->small_data_limit >= 8) {
    Value address = pool_literal(as, STR(".lit8"), bits, 8);
    put_double_load(as, target, RELOCATED(LITERAL, address), as->target->gp);
  } else {
    MipsOperand offset = reach_constant_data(as, bits);
    put_double_load(as, target, offset, take_at(as));
  }
}

static void load_double_into_gprs(Assembler *as, unsigned first, uint64_t bits) {
  if (!HAS(as, Gp64) && first == RA) {
    macro_error(as, "a double needs two registers, and none follows $31");
  } else if (!is_simple_double(as, bits)) {
    MipsOperand offset = reach_constant_data(as, bits);
    PUT_OPCODE(HAS(as, Gp64) ? MipsInst_LD : MipsInst_LW, R(first), offset, R(take_at(as)));
    offset.value.addend += 4;
    if (!HAS(as, Gp64))
      PUT(LW, R(first + 1), offset, R(take_at(as)));
  } else if (HAS(as, Gp64)) {
    load_constant(as, first, (int64_t)bits, true);
  } else {
    unsigned lower = first + as->format.big_endian;
    load_constant(as, first + !as->format.big_endian, (int64_t)(bits >> 32), false);
    if ((uint32_t)bits)
      load_constant(as, lower, (uint32_t)bits, false);
    else
      put_move(as, lower, ZERO);
  }
}

void expand_load_float(Assembler *as, const MipsInstruction *macro) {
  unsigned target = register_of(macro, 0);
  uint64_t bits = (uint64_t)macro->operands[1].value.addend;
  if (macro->opcode == MipsInst_M_LI_S)
    load_single(as, target, (uint32_t)bits);
  else if (macro->opcode == MipsInst_M_LI_S_GPR)
    load_constant(as, target, (uint32_t)bits, false);
  else if (macro->opcode == MipsInst_M_LI_D)
    load_double(as, target, bits);
  else
    load_double_into_gprs(as, target, bits);
}
