// Call frame information, as the `.cfi_` directives leave it for the table writer.
#pragma once

#include "impl/mips/core/dwarf.h"

typedef struct EncodedPointer {
  Value value;
  uint8_t encoding; // DW_EH_PE_
} EncodedPointer;

// A point in a procedure's instructions that cannot be encoded yet.
typedef struct FrameMark {
  uint32_t offset; // in `Procedure.bytes`
  enum { MARK_ADVANCE, MARK_VALUE, MARK_LABEL } kind;
  Place place;             // MARK_ADVANCE
  EncodedPointer *pointer; // MARK_VALUE, and the symbol of MARK_LABEL
} FrameMark;

enum { FRAMES_EH = 1, FRAMES_DEBUG = 2 };

typedef struct Procedure {
  Section *section;
  Place start, end;
  Place last_advance;
  Buffer bytes; // the instructions
  VEC(FrameMark) marks;
  size_t shared; // how many of the bytes describe the entry, and go in the CIE
  bool shared_ended, is_signal_frame;
  uint32_t return_column;
  EncodedPointer personality, data_area;
  int64_t cfa_offset;
  VEC(int64_t) remembered_offsets;
  Location location;
} Procedure;

typedef struct Frames {
  VEC(Procedure *) procedures;
  uint8_t tables; // FRAMES_
} Frames;

size_t encoded_pointer_size(const Assembler *as, uint8_t encoding);
