// How an instruction was read, as a note, for comparing with another assembler's parse:
//
//   read as: lw, gpr 4, %lo(("x"+4)), base register 8
//
// A register is its kind and number; a bare number, which can be of any kind, is a "register".
#pragma once

#include "impl/mips/isa/instruction.h"

#define SHOWN_OPERANDS_PREFIX "read as: "

void mips_show_operands(Assembler *as, Str mnemonic, const MipsOperand *operands, size_t count);

// `kinds` is a set of MipsKind.
const char *mips_register_kind_name(unsigned kinds);
