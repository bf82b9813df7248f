// Loads and stores at any address: single ones, pairs of words, and unaligned ones.
#include "impl/mips/target/hazards.h"
#include "impl/mips/target/macros/macro.h"

#define M(mnemonic) MipsInst_M_##mnemonic
#define I(mnemonic) MipsInst_##mnemonic

// What to do once the address is an offset from a register.
typedef struct Access {
  unsigned opcode;
  MipsOperand data;
  bool pair;                 // of words, in `data` and the register after it
  bool upper_first;          // the register after `data` has the lower address
  const MipsOperand *second; // `llwp` and its kin name both registers
} Access;

// Fills in the operands of one instruction, and returns how many there are.
static size_t access_operands(const Access *access, MipsOperand offset, unsigned base,
                              MipsOperand operands[4]) {
  size_t count = 0;
  operands[count++] = access->data;
  // With a second register there is no offset, and any but zero must find no instruction.
  if (access->second)
    operands[count++] = *access->second;
  if (!access->second || offset.value.symbol || offset.value.addend)
    operands[count++] = offset;
  operands[count++] = R(base);
  return count;
}

static void put_word_of_pair(Assembler *as, const Access *access, unsigned word, MipsOperand offset,
                             unsigned base) {
  MipsOperand data = access->data;
  data.value.addend = (data.value.addend + (word ^ access->upper_first)) % 32;
  offset.value = value_plus(offset.value, 4 * word);
  PUT_OPCODE(access->opcode, data, offset, R(base));
}

static void put_access(Assembler *as, const Access *access, MipsOperand offset, unsigned base) {
  if (!access->pair) {
    MipsOperand operands[4];
    put(as, access->opcode, operands, access_operands(access, offset, base, operands));
    return;
  }
  bool overwrites_base = access->opcode == I(LW) && access->data.value.addend == base;
  put_word_of_pair(as, access, overwrites_base, offset, base);
  put_word_of_pair(as, access, !overwrites_base, offset, base);
}

static bool takes_offset(Assembler *as, const Access *access, int64_t offset) {
  MipsInstruction unused;
  MipsOperand operands[4];
  size_t count = access_operands(access, K(offset), SP, operands);
  return mips_build(&as->target->settings.mode, access->opcode, operands, count, 4, &unused);
}

// The width of the instruction's offset; 0 if it has none.
static unsigned offset_bits(Assembler *as, const Access *access) {
  static const uint8_t WIDTHS[] = {16, 12, 11, 10, 9};
  for (size_t i = 0; i < COUNT_OF(WIDTHS); i++)
    if (takes_offset(as, access, -(1 << (WIDTHS[i] - 1))))
      return WIDTHS[i];
  return 0;
}

// Whether a 16-bit field can take the offset, and also the one `extent` bytes further on.
static bool is_near(MipsOperand offset, int64_t extent, unsigned bits) {
  MipsOperator op = offset.operators[0];
  if (op)
    return bits == 16 && (!extent || op == MIPS_OPERATOR_GP_REL || op == MIPS_OPERATOR_LITERAL);
  return !offset.value.symbol && fits_signed(offset.value.addend, bits) &&
         fits_signed(offset.value.addend + extent, bits);
}

static void access_constant(Assembler *as, const Access *access, int64_t address, unsigned base,
                            unsigned temporary, unsigned bits) {
  unsigned unused = 64 - (bits ? bits : 16);
  int64_t low = (int64_t)((uint64_t)address << unused) >> unused;
  load_constant(as, temporary, wrapping_add(address, -low), has_wide_addresses(as));
  put_base(as, temporary, base);
  if (bits != 16 && !takes_offset(as, access, low)) {
    put_address_offset(as, temporary, temporary, K(low));
    low = 0;
  }
  put_access(as, access, K(low), temporary);
}

static void access_small_data(Assembler *as, const Access *access, Value address, unsigned base,
                              unsigned temporary) {
  forms_begin(as);
  if (base)
    put_address_sum(as, temporary, base, as->target->gp);
  put_access(as, access, RELOCATED(GP_REL, address), base ? temporary : as->target->gp);
  forms_next(as);
}

static void access_absolute(Assembler *as, const Access *access, Value address, unsigned base,
                            unsigned temporary) {
  bool small = may_be_small_data(as, address);
  if (small)
    access_small_data(as, access, address, base, temporary);
  load_high_part(as, temporary, address, base);
  put_access(as, access, RELOCATED(LO, address), temporary);
  if (small)
    forms_end(as, CHOICE_BY_SIZE, address.symbol);
}

static void access_in_new_got(Assembler *as, const Access *access, Value address, unsigned base,
                              unsigned temporary) {
  bool large_got = as->target->options->large_got;
  if (large_got) {
    forms_begin(as);
    put_large_got_load(as, temporary, (Value){address.symbol, 0}, false);
    put_base(as, temporary, base);
    put_access(as, access, K(address.addend), temporary);
    forms_next(as);
  }
  put_got_load(as, temporary, RELOCATED(GOT_PAGE, address));
  put_base(as, temporary, base);
  put_access(as, access, RELOCATED(GOT_OFST, address), temporary);
  if (large_got)
    forms_end(as, CHOICE_BY_BINDING, address.symbol);
}

// `temporary` is $0 if it has to be $at.
static void access_single(Assembler *as, const Access *access, MipsOperand offset, unsigned base,
                          unsigned temporary) {
  Value address = offset.value;
  MipsOperand operands[4];
  if (is_near(offset, 0, 16) &&
      try_put(as, access->opcode, operands, access_operands(access, offset, base, operands)))
    return;
  if (!temporary)
    temporary = take_at(as);
  if (is_near(offset, 0, 16)) {
    put_address_offset(as, temporary, base, offset);
    put_access(as, access, K(0), temporary);
    return;
  }
  if (!has_wide_addresses(as) && !fits_signed(address.addend, 32))
    macro_error(as, "the address does not fit in 32 bits");
  unsigned bits = offset_bits(as, access);
  bool pic = as->target->pic, far = !fits_signed(address.addend, 16);
  if (!address.symbol) {
    access_constant(as, access, address.addend, base, temporary, bits);
  } else if (bits == 16 && !pic) {
    access_absolute(as, access, address, base, temporary);
  } else if (bits == 16 && is_new_abi(as) && !(far && as->target->options->large_got)) {
    access_in_new_got(as, access, address, base, temporary);
  } else if (pic && far) {
    macro_error(as, "in PIC code, this offset must fit in 16 bits");
  } else if (bits == 16) {
    load_from_old_got(as, temporary, address.symbol);
    put_base(as, temporary, base);
    put_access(as, access, K(address.addend), temporary);
  } else {
    load_address(as, temporary, address);
    put_base(as, temporary, base);
    put_access(as, access, K(0), temporary);
  }
}

static void access_pair_from_at(Assembler *as, const Access *access, MipsOperand offset,
                                unsigned base) {
  unsigned at = take_at(as);
  if (base)
    put_address_sum(as, at, base, at);
  put_access(as, access, offset, at);
}

static void access_pair_absolute(Assembler *as, const Access *access, Value address,
                                 unsigned base) {
  unsigned at = take_at(as);
  bool small = may_be_small_data(as, address);
  if (small)
    access_small_data(as, access, address, base, at);
  // The two words must share their %hi.
  if ((int16_t)address.addend > INT16_MAX - 4) {
    if (address.symbol) {
      load_high_part(as, at, address, ZERO);
      put_address_offset(as, at, at, RELOCATED(LO, address));
    } else {
      load_address(as, at, address);
    }
    access_pair_from_at(as, access, K(0), base);
  } else {
    load_high_part(as, at, address, ZERO);
    access_pair_from_at(as, access, RELOCATED(LO, address), base);
  }
  if (small)
    forms_end(as, CHOICE_BY_SIZE, address.symbol);
}

static void access_pair_through_got(Assembler *as, const Access *access, Value address,
                                    unsigned base) {
  unsigned at = take_at(as);
  Value symbol = {address.symbol, 0};
  if (!is_near(K(address.addend), 4, 16))
    macro_error(as, "in PIC code, this offset must fit in 16 bits");
  bool wait_for_gp = gp_is_loading(as), large_got = as->target->options->large_got;
  forms_begin(as);
  if (large_got)
    put_large_got_load(as, at, symbol, false);
  else
    put_got_load(as, at, RELOCATED(GOT, symbol));
  put_load_delay(as);
  access_pair_from_at(as, access, K(address.addend), base);
  forms_next(as);
  if (wait_for_gp)
    put_nop(as);
  put_got_load(as, at, RELOCATED(GOT, address));
  put_load_delay(as);
  access_pair_from_at(as, access, RELOCATED(LO, address), base);
  forms_end(as, CHOICE_BY_BINDING, address.symbol);
}

static void access_pair(Assembler *as, const Access *access, MipsOperand offset, unsigned base) {
  if (is_near(offset, 4, 16)) {
    put_access(as, access, offset, base);
  } else if (is_near(offset, 0, 16)) {
    put_address_offset(as, take_at(as), base, offset);
    put_access(as, access, K(0), take_at(as));
  } else if (offset.value.symbol && as->target->pic) {
    access_pair_through_got(as, access, offset.value, base);
  } else {
    access_pair_absolute(as, access, offset.value, base);
  }
}

static Access double_access(const Assembler *as, bool load, MipsOperand data) {
  if (HAS(as, Mips2) || HAS(as, MicroMips))
    return (Access){.opcode = load ? I(LDC1) : I(SDC1), .data = data};
  return (Access){load ? I(LWC1) : I(SWC1), data, true, as->format.big_endian, NULL};
}

void put_double_load(Assembler *as, unsigned target, MipsOperand offset, unsigned base) {
  Access access = double_access(as, true, FPR(target));
  put_access(as, &access, offset, base);
}

void put_frame_access(Assembler *as, unsigned opcode, unsigned data, int64_t offset,
                      unsigned base) {
  access_single(as, &(Access){.opcode = opcode, .data = R(data)}, K(offset), base, ZERO);
}

// The register that a load will overwrite anyway, or else $0.
static unsigned free_register(const MipsInstruction *macro, unsigned base) {
  unsigned target = register_of(macro, 0);
  switch (macro->opcode) {
  case M(LWL):
  case M(LWR):
  case M(LDL):
  case M(LDR):
  case M(LCACHE):
  case M(FLUSH):
  case M(LBE):
  case M(LBUE):
  case M(LHE):
  case M(LHUE):
  case M(LWE):
  case M(LLE):
  case M(LWLE):
  case M(LWRE):
  case M(LWM):
  case M(LDM):
    return ZERO;
  case M(LWP):
  case M(LDP):
    target++;
    break;
  }
  if (macro->operand_count == 4 && (!target || target == base))
    target = register_of(macro, 1);
  return macro->flags & MIPS_LOADS && target != base ? target : ZERO;
}

void expand_memory(Assembler *as, const MipsInstruction *macro) {
  Access access = {.opcode = macro->opcode, .data = macro->operands[0]};
  unsigned base = register_of(macro, macro->operand_count - 1);
  MipsOperand offset = address_of(as, macro, macro->operand_count - 2);
  if (macro->operand_count == 4)
    access.second = &macro->operands[1];
  if (macro->flags & (MIPS_SINGLE | MIPS_DOUBLE))
    access.data.register_kinds = MIPS_FPR;
  switch (macro->opcode) {
  case M(L_S):
  case M(S_S):
    access.opcode = macro->opcode == M(L_S) ? I(LWC1) : I(SWC1);
    break;
  case M(L_D):
  case M(LDC1):
    access = double_access(as, true, access.data);
    break;
  case M(S_D):
  case M(SDC1):
    access = double_access(as, false, access.data);
    break;
  case M(LD):
  case M(SD):
    access.pair = !HAS(as, Gp64);
    if (access.pair)
      access.opcode = macro->opcode == M(LD) ? I(LW) : I(SW);
    break;
  }
  if (access.pair)
    access_pair(as, &access, offset, base);
  else
    access_single(as, &access, offset, base, free_register(macro, base));
}

// An unaligned value, by the offsets of its most and least significant bytes.
typedef struct Span {
  MipsOperand most, least, base;
  bool through_at;
} Span;

static Span reach_span(Assembler *as, const MipsInstruction *macro, unsigned size) {
  MipsOperand first = address_of(as, macro, 1);
  unsigned base = register_of(macro, 2);
  bool through_at = !is_near(first, size - 1, size > 2 && HAS(as, MicroMips) ? 12 : 16);
  if (through_at) {
    unsigned at = take_at(as);
    if (is_near(first, 0, 16)) {
      put_address_offset(as, at, base, first);
    } else {
      load_address(as, at, first.value);
      put_base(as, at, base);
    }
    first = K(0);
    base = at;
  }
  MipsOperand last = first;
  last.value = value_plus(last.value, size - 1);
  bool big = as->format.big_endian;
  return (Span){big ? first : last, big ? last : first, R(base), through_at};
}

static void load_unaligned_half(Assembler *as, const MipsInstruction *macro) {
  Span span = reach_span(as, macro, 2);
  MipsOperand data = macro->operands[0], at = R(take_at(as));
  MipsOperand upper = span.through_at ? data : at, lower = span.through_at ? at : data;
  PUT_OPCODE(macro->opcode == M(ULH) ? I(LB) : I(LBU), upper, span.most, span.base);
  PUT(LBU, lower, span.least, span.base);
  PUT(SLL, upper, upper, K(8));
  PUT(OR, data, data, at);
}

static void store_unaligned_half(Assembler *as, const MipsInstruction *macro) {
  Span span = reach_span(as, macro, 2);
  MipsOperand data = macro->operands[0], at = R(take_at(as));
  MipsOperand upper = span.through_at ? data : at;
  PUT(SB, data, span.least, span.base);
  PUT(SRL, upper, data, K(8));
  PUT(SB, upper, span.most, span.base);
  if (!span.through_at)
    return;
  // With $at taken, the data register was shifted, and is put together again.
  PUT(LBU, at, span.least, span.base);
  PUT(SLL, data, data, K(8));
  PUT(OR, data, data, at);
}

static void access_unaligned(Assembler *as, const MipsInstruction *macro, unsigned size,
                             unsigned left, unsigned right) {
  Span span = reach_span(as, macro, size);
  unsigned data = register_of(macro, 0);
  bool loads = left == I(LWL) || left == I(LDL);
  bool overwrites_base = loads && !span.through_at && data == span.base.value.addend;
  unsigned temporary = overwrites_base ? take_at(as) : data;
  PUT_OPCODE(left, R(temporary), span.most, span.base);
  PUT_OPCODE(right, R(temporary), span.least, span.base);
  if (temporary != data)
    put_move(as, data, temporary);
}

void expand_unaligned(Assembler *as, const MipsInstruction *macro) {
  switch (macro->opcode) {
  case M(ULW):
    access_unaligned(as, macro, 4, I(LWL), I(LWR));
    break;
  case M(USW):
    access_unaligned(as, macro, 4, I(SWL), I(SWR));
    break;
  case M(ULD):
    access_unaligned(as, macro, 8, I(LDL), I(LDR));
    break;
  case M(USD):
    access_unaligned(as, macro, 8, I(SDL), I(SDR));
    break;
  case M(USH):
    store_unaligned_half(as, macro);
    break;
  default:
    load_unaligned_half(as, macro);
  }
}
