// Instructions and macros: matching one from text, and building one from values.
#pragma once

#include "impl/mips/core/core.h"
#include "impl/mips/isa/features.h"

typedef enum {
  MIPS_OPERATOR_NONE,
  MIPS_OPERATOR_LO,
  MIPS_OPERATOR_HI,
  MIPS_OPERATOR_HIGHER,
  MIPS_OPERATOR_HIGHEST,
  MIPS_OPERATOR_HALF,
  MIPS_OPERATOR_NEG,
  MIPS_OPERATOR_GP_REL,
  MIPS_OPERATOR_GOT,
  MIPS_OPERATOR_GOT_DISP,
  MIPS_OPERATOR_GOT_PAGE,
  MIPS_OPERATOR_GOT_OFST,
  MIPS_OPERATOR_GOT_HI,
  MIPS_OPERATOR_GOT_LO,
  MIPS_OPERATOR_CALL16,
  MIPS_OPERATOR_CALL_HI,
  MIPS_OPERATOR_CALL_LO,
  MIPS_OPERATOR_TLSGD,
  MIPS_OPERATOR_TLSLDM,
  MIPS_OPERATOR_DTPREL_HI,
  MIPS_OPERATOR_DTPREL_LO,
  MIPS_OPERATOR_TPREL_HI,
  MIPS_OPERATOR_TPREL_LO,
  MIPS_OPERATOR_GOTTPREL,
  MIPS_OPERATOR_PCREL_HI,
  MIPS_OPERATOR_PCREL_LO,
  MIPS_OPERATOR_LITERAL, // only macros make it: it has no spelling
  MIPS_OPERATOR_COUNT,
} MipsOperator;

// With its '%'. NULL if it has no spelling.
const char *mips_operator_name(MipsOperator op);

// A set of kinds of register has the bit of each MipsKind. A bare number, such as `$4`, can mean
// any.
enum {
  MIPS_GPR = 1 << MipsKind_Gpr,
  MIPS_FPR = 1 << MipsKind_Fpr,
  MIPS_FCC = 1 << MipsKind_Fcc,
  MIPS_VECTOR = 1 << MipsKind_Vector,
  MIPS_PC = 1 << MipsKind_Pc,
  MIPS_ANY_REGISTER = MIPS_PC - 1,
};

enum { MIPS_OPERATOR_DEPTH = 3, MIPS_OPERAND_LIMIT = 6 };

// `4($sp)` and `$w1[2]` are two operands each.
typedef struct MipsOperand {
  // A register's number, a register list's mask and a float's bits are in `value.addend`.
  Value value;
  uint16_t register_kinds;                // 0 unless it is a register
  uint8_t operators[MIPS_OPERATOR_DEPTH]; // innermost first, as relocations compose
  uint8_t position;                       // MipsPosition; 0 fits any
  uint16_t column;                        // for messages, from the start of the operands
} MipsOperand;

static inline MipsOperand mips_register(unsigned number) {
  return (MipsOperand){.value.addend = number, .register_kinds = MIPS_ANY_REGISTER};
}

static inline MipsOperand mips_constant(int64_t number) {
  return (MipsOperand){.value.addend = number};
}

static inline MipsOperand mips_expression(Value value, MipsOperator op) {
  return (MipsOperand){.value = value, .operators = {(uint8_t)op}};
}

// An instruction's TSFlags. Formats.td numbers them alike.
enum {
  MIPS_DELAY_SLOT = 1 << 0,
  MIPS_COMPACT = 1 << 1,     // a branch or jump without a delay slot
  MIPS_CONDITIONAL = 1 << 2, // with either of those
  MIPS_LIKELY = 1 << 3,
  MIPS_SLOT_16 = 1 << 4, // microMIPS: the delay slot must have this width
  MIPS_SLOT_32 = 1 << 5,
  MIPS_FORBIDDEN_SLOT = 1 << 6, // no branch may follow
  MIPS_STAYS_OUT_OF_SLOT = 1 << 7,
  MIPS_LOADS = 1 << 8, // a general register, from memory
  MIPS_STORES = 1 << 9,
  MIPS_COPROCESSOR_LOADS = 1 << 10, // a coprocessor register, from memory
  MIPS_MOVES_FROM_COPROCESSOR = 1 << 11,
  MIPS_MOVES_TO_COPROCESSOR = 1 << 12,
  MIPS_USES_COPROCESSOR = 1 << 13, // reads or writes coprocessor state that no mask tracks
  MIPS_READS_HI = 1 << 14,
  MIPS_READS_LO = 1 << 15,
  MIPS_WRITES_HI = 1 << 16,
  MIPS_WRITES_LO = 1 << 17,
  MIPS_READS_FCC = 1 << 18,
  MIPS_WRITES_FCC = 1 << 19,
  MIPS_READS_PC = 1 << 20, // forms an address from its own, other than by branching
  MIPS_SINGLE = 1 << 21,   // works on single-precision or word values in the FPU
  MIPS_DOUBLE = 1 << 22,
  MIPS_LINKS = 1 << 23, // writes $31 without naming it
  MIPS_READS_RA = 1 << 24,
  MIPS_READS_SP = 1 << 25,
  MIPS_WRITES_SP = 1 << 26,
  MIPS_OPAQUE = 1 << 27, // raw bits, whose meaning the architecture leaves to the CPU
};

typedef struct MipsInstruction {
  uint16_t opcode;     // MipsInst_
  uint8_t size;        // 2 or 4; 0 for a macro
  uint8_t forced_size; // by a 16 or 32 in the mnemonic; else 0
  uint8_t macro;       // MipsMacro_; 0 for a machine instruction
  // The field that waits for `operands[relocated]`, and is zero in `bits`; else MipsField_none.
  // Branch targets and operands under an operator always wait, even if constant.
  uint8_t field, relocated;
  uint8_t operand_count;
  uint32_t bits, flags;
  // Bit N stands for register N, and is never set for $0. Vector registers count as the FPU's.
  uint32_t gprs_read, gprs_written, fprs_read, fprs_written;
  MipsOperand operands[MIPS_OPERAND_LIMIT]; // in written order, with omitted ones filled in
} MipsInstruction;

// Reads the operands to the end of the statement and takes the first form that fits: 16-bit, then
// 32-bit, then a macro. `slot_size` is 2 or 4 where a delay slot wants that width, else 0; another
// width is taken only if nothing else fits. Reports errors and warnings itself.
bool mips_match(Assembler *as, const MipsMode *mode, Str mnemonic, Cursor *cursor,
                unsigned slot_size, MipsInstruction *result);

// The first machine instruction with the mnemonic of `opcode` that exists in `mode`, takes these
// operands and has `size` (0 for any). `opcode` may be a macro or belong to another encoding:
// MipsInst_LL gives the right `ll` in R6 and microMIPS. Reports nothing, and unlike mips_match()
// never takes 0x8000 to 0xffff for a signed field. `operands` may be `result->operands`.
bool mips_build(const MipsMode *mode, unsigned opcode, const MipsOperand *operands, size_t count,
                unsigned size, MipsInstruction *result);

const char *mips_mnemonic(unsigned opcode);

// Every mnemonic once, in alphabetical order.
Names mips_mnemonics(Arena *arena);

// The register that `name`, with its `$`, stands for. `register_kinds` is 0 if there is none.
MipsOperand mips_register_named(Str name, bool new_abi);

// Reads a register of one of `kinds`, or an alias of one, and returns its number. Otherwise returns
// -1 without moving the cursor or reporting anything.
int mips_parse_register(Assembler *as, const MipsMode *mode, Cursor *cursor, unsigned kinds);
