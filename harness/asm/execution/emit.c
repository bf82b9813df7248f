#include "harness/asm/execution/emit.h"

static bool is_micro(const Emitter *emitter) {
  return emitter->experiment->machine == MACHINE_MICROMIPS;
}

static bool is_wide(const Emitter *emitter) {
  return MACHINES[emitter->experiment->machine].wide;
}

void emitter_refuse(Emitter *emitter, const char *problem) {
  if (!emitter->problem)
    emitter->problem = problem;
}

void emit_bits(Emitter *emitter, uint32_t bits, unsigned size) {
  // Not even a fault in the description may let one through.
  if (size == 4 && (is_micro(emitter) ? (bits & 0xfc00ffff) == 0x8b7c : (bits & 0xfc00003f) == 0xc))
    emitter_refuse(emitter, "it makes a system call");
  bool big_endian = emitter->experiment->big_endian;
  if (is_micro(emitter) && size == 4 && !big_endian)
    bits = bits << 16 | bits >> 16;
  store_unsigned((uint8_t *)buffer_extend(emitter->code, size), size, big_endian, bits);
}

void emit_built(Emitter *emitter, unsigned opcode, const MipsOperand *operands, size_t count) {
  MipsInstruction instruction = {0};
  if (!mips_build(&emitter->experiment->runnable, opcode, operands, count, 4, &instruction))
    emitter_refuse(emitter, "QEMU's machine lacks an instruction for it");
  emit_bits(emitter, instruction.bits, 4);
}

void emit_no_operation(Emitter *emitter, unsigned size) {
  emit_bits(emitter, size == 2 ? 0x0c00 : 0, size);
}

static void emit_halfword(Emitter *emitter, unsigned destination, uint64_t value) {
  EMIT(emitter, MipsInst_ORI, mips_register(destination), mips_register(destination),
       mips_constant((int64_t)(value & 0xffff)));
}

void emit_constant(Emitter *emitter, unsigned destination, uint64_t value) {
  int shift = is_wide(emitter) && (int64_t)value != (int32_t)value ? 48 : 16;
  EMIT(emitter, MipsInst_LUI, mips_register(destination),
       mips_constant((int64_t)(value >> shift & 0xffff)));
  emit_halfword(emitter, destination, value >> (shift -= 16));
  while (shift) {
    EMIT(emitter, MipsInst_DSLL, mips_register(destination), mips_register(destination),
         mips_constant(16));
    emit_halfword(emitter, destination, value >> (shift -= 16));
  }
}

void emit_sum(Emitter *emitter, unsigned destination, unsigned a, unsigned b) {
  EMIT(emitter, is_wide(emitter) ? MipsInst_DADDU : MipsInst_ADDU, mips_register(destination),
       mips_register(a), mips_register(b));
}

void emit_frame_load(Emitter *emitter, unsigned destination, int64_t offset) {
  EMIT(emitter, is_wide(emitter) ? MipsInst_LD : MipsInst_LW, mips_register(destination),
       mips_constant(offset), mips_register(emitter->experiment->frame_register));
}

void emit_frame_store(Emitter *emitter, unsigned source, int64_t offset) {
  EMIT(emitter, is_wide(emitter) ? MipsInst_SD : MipsInst_SW, mips_register(source),
       mips_constant(offset), mips_register(emitter->experiment->frame_register));
}

size_t emit_branch_if_zero(Emitter *emitter, unsigned source) {
  size_t place = emitter->code->count;
  EMIT(emitter, MipsInst_BEQ, mips_register(source), mips_register(0), mips_constant(0));
  emit_no_operation(emitter, 4);
  return place;
}

void emit_branch_here(Emitter *emitter, size_t place, uint32_t type) {
  const RelocationType *field = relocation_type(type                ? type
                                                : is_micro(emitter) ? RELOC_MICRO_PC16_S1
                                                                    : R_MIPS_PC16);
  relocation_write_field(field, (uint8_t *)emitter->code->items + place,
                         emitter->experiment->big_endian,
                         (emitter->code->count - place - field->pc_bias) >> field->shift);
}
