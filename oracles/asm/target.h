// One description of a MIPS target, and the flags that give it to each tool.
#pragma once

#include "impl/support/str.h"

typedef struct AsmCpu {
  const char *name;
  const char *isa; // the plain ISA that it implements
  uint8_t level;   // 1 to 5, 32 or 64
  uint8_t release; // 0 before MIPS32
  bool in_llvm;
} AsmCpu;

typedef struct AsmAse {
  const char *name;
  const char *gas;  // the flag
  const char *llvm; // the feature; NULL if there is none
} AsmAse;

// Both end with a NULL name.
extern const AsmCpu ASM_CPUS[];
extern const AsmAse ASM_ASES[];

typedef enum { ABI_O32, ABI_N32, ABI_N64 } AsmAbi;
typedef enum { CODE_ABICALLS, CODE_PIC, CODE_NO_ABICALLS } AsmCodeModel;
typedef enum { FP_DEFAULT, FP_32, FP_XX, FP_64, FP_SOFT } AsmFp;

typedef struct AsmTarget {
  const AsmCpu *cpu;
  AsmAbi abi;
  AsmCodeModel model;
  AsmFp fp;
  uint32_t ases; // a bit for each row of ASM_ASES
  bool big_endian;
} AsmTarget;

// The options as the user wrote them; NULL where not given.
typedef struct AsmTargetNames {
  const char *cpu, *abi, *endian, *fp, *ase;
  bool pic, no_abicalls;
} AsmTargetNames;

// From anything that has those fields, such as a case's options.
#define ASM_TARGET_NAMES(from)                                                         \
  ((AsmTargetNames){(from)->cpu, (from)->abi, (from)->endian, (from)->fp, (from)->ase, \
                    (from)->pic, (from)->no_abicalls})

// Returns NULL, or what is wrong with the names.
const char *asm_target_parse(Arena *arena, AsmTargetNames names, AsmTarget *target);

const AsmCpu *asm_cpu_named(Str name);
bool asm_target_has(const AsmTarget *target, const char *ase);

static inline bool asm_cpu_is_64_bit(const AsmCpu *cpu) {
  return cpu->level >= 3 && cpu->level != 32;
}

// Before MIPS32, software must keep some instructions apart.
static inline bool asm_cpu_has_hazards(const AsmCpu *cpu) {
  return cpu->level <= 5;
}

void asm_target_gas_flags(Arena *arena, const AsmTarget *target, Names *flags);

typedef struct LlvmTarget {
  const char *triple, *cpu, *features;
  bool pic;
  const char *inexact; // NULL, or what LLVM cannot be told about the target
} LlvmTarget;

LlvmTarget asm_target_for_llvm(Arena *arena, const AsmTarget *target);
