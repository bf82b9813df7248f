// Writes the instructions that the translation puts around a snippet's own.
#pragma once

#include "harness/asm/execution/routine.h"

typedef struct Emitter {
  const Experiment *experiment;
  Buffer *code;
  const char *problem; // the first reason that the code must not be run
} Emitter;

#define EMIT(emitter, opcode, ...)                          \
  emit_built(emitter, opcode, (MipsOperand[]){__VA_ARGS__}, \
             sizeof((MipsOperand[]){__VA_ARGS__}) / sizeof(MipsOperand))

void emitter_refuse(Emitter *emitter, const char *problem);
void emit_bits(Emitter *emitter, uint32_t bits, unsigned size);
void emit_built(Emitter *emitter, unsigned opcode, const MipsOperand *operands, size_t count);
void emit_no_operation(Emitter *emitter, unsigned size);

// These work on whole registers, whatever the machine's width.
void emit_constant(Emitter *emitter, unsigned destination, uint64_t value);
void emit_sum(Emitter *emitter, unsigned destination, unsigned a, unsigned b);
void emit_frame_load(Emitter *emitter, unsigned destination, int64_t offset);
void emit_frame_store(Emitter *emitter, unsigned source, int64_t offset);

// A branch with its slot. Returns its place, for emit_branch_here().
size_t emit_branch_if_zero(Emitter *emitter, unsigned source);
// Points the branch at `place` at the next instruction. `type` is the relocation type of its field,
// or 0 for a branch from emit_branch_if_zero().
void emit_branch_here(Emitter *emitter, size_t place, uint32_t type);
