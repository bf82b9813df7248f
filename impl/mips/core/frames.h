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

enum { FRAMES_EH = 1, FRAMES_DEBUG = 2, FRAMES_COMPACT = 4 };
enum { POINTER_RELATIVE = DW_EH_PE_pcrel | DW_EH_PE_sdata4 };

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

  // For the compact tables.
  bool is_compact; // has `operations`, and needs no FDE
  uint8_t personality_id;
  Buffer operations;
  Symbol *entry; // the FDE, or the operations if they are out of line
} Procedure;

typedef struct Frames {
  VEC(Procedure *) procedures;
  uint8_t tables; // FRAMES_
} Frames;

size_t encoded_pointer_size(const Assembler *as, uint8_t encoding);
void frames_emit_pointer(Assembler *as, EncodedPointer pointer);

// Goes to the section `name` that goes with `code`: .text.x has .eh_frame.x, for example.
Section *frames_visit_companion(Assembler *as, const char *name, const Section *code);
bool directive_inline_data_area(Assembler *as, Cursor *cursor, int unused);
void compact_frames_emit(Assembler *as, const Frames *frames);
