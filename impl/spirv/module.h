// SPIR-V modules: bytes to instructions and back, and what a module needs in order to run.
#pragma once

#include "impl/spirv/lookup.h"
#include "impl/support/buffer.h"

enum { SPIRV_MAGIC = 0x07230203 };

static inline bool spirv_is_id(SpirvKind kind) {
  return kind <= SPIRV_TYPE_ID || kind == SPIRV_ENUM_ID;
}

typedef enum { SPIRV_UNSIGNED, SPIRV_SIGNED, SPIRV_FLOAT } SpirvNumberKind;

typedef struct SpirvOperand {
  SpirvKind kind;
  SpirvNumberKind number_kind; // with `width`, the type of a SPIRV_NUMBER
  uint32_t width;
  uint64_t value;
  Str text;                     // a string; otherwise the name of an enum, or of an extended set
  const SpirvEnum *enumeration; // NULL if the tables lack it
} SpirvOperand;

typedef struct SpirvInstruction {
  uint32_t offset; // in words
  uint32_t opcode;
  const char *name; // NULL if the tables lack the opcode; its operands are then opaque
  const SpirvOperation *operation; // for OpExtInst, the extended one; NULL if there is none
  const SpirvOperand *operands;
  uint32_t operand_count;
} SpirvInstruction;

typedef struct SpirvModule {
  const SpirvTables *tables;
  bool big_endian;
  uint32_t version, generator, bound, schema;
  VEC(SpirvInstruction) instructions;
} SpirvModule;

typedef struct SpirvError {
  size_t offset; // in words
  const char *message;
} SpirvError;

// NULL after an error.
const SpirvModule *spirv_decode(Arena *arena, const SpirvTables *tables, Str bytes,
                                SpirvError *error);
void spirv_encode(const SpirvModule *module, Buffer *out);

// A line like spirv-dis's, without its newline.
void spirv_print(const SpirvModule *module, const SpirvInstruction *instruction, Buffer *out);

// Any one of the cases will do.
typedef struct SpirvNeed {
  const SpirvAvailabilityClass *class;
  const uint32_t *cases; // indices into the tables' cases
  uint32_t case_count;
  const SpirvInstruction *reason; // the first that has this need
  bool is_met;                    // by the module's version, OpCapability and OpExtension
} SpirvNeed;

typedef VEC(SpirvNeed) SpirvNeeds;

// The availability of every instruction and enum operand, merged by each class's rule.
SpirvNeeds spirv_needs(Arena *arena, const SpirvModule *module);
