// From an instruction's bits back to its form and operands, by the description's tables.
#pragma once

#include "impl/mips/isa/form.h"

typedef struct Decoded {
  const MatchEntry *entry;
  const char *mnemonic;
  MipsInstruction instruction;
  uint64_t stored_target; // the raw field of a jump
} Decoded;

enum { MAJOR_OPCODES = 64 };

// The forms of one mode, by size and major opcode, the most specific first.
typedef struct Decoder {
  MipsMode mode;
  VEC(const MatchEntry *) forms[2][MAJOR_OPCODES];
} Decoder;

Decoder *decoder_new(Arena *arena, MipsMode mode);
bool decoder_decode(const Decoder *decoder, uint32_t bits, unsigned size, Decoded *decoded);
