// The size of an instruction, and how it transfers control. This is decoded by hand, apart from the
// .td description, so that a fault in the description cannot hide itself.
#pragma once

#include "harness/asm/program.h"

typedef enum {
  SLOT_NONE,
  SLOT_DELAY,
  SLOT_DELAY_16, // microMIPS calls fix the size of their delay slot
  SLOT_DELAY_32,
  SLOT_FORBIDDEN, // R6: the next instruction must not transfer control
} Slot;

typedef struct Flow {
  uint8_t size;       // 0 if the bytes end within the instruction
  uint8_t relocation; // the type that describes its PC-relative field, or 0
  bool transfers, is_nop;
  Slot slot;
} Flow;

Flow flow_of(const Mode *mode, bool big_endian, const uint8_t *code, size_t available);

static inline bool flow_has_delay_slot(Flow flow) {
  return flow.slot != SLOT_NONE && flow.slot != SLOT_FORBIDDEN;
}
