// A snippet made ready to run: its instructions decoded, and every way through it.
#pragma once

#include "harness/asm/branch.h"
#include "harness/asm/execution/decode.h"
#include "harness/asm/execution/link.h"
#include "harness/asm/execution/meaning.h"
#include "oracles/qemu/runner.h"

typedef struct Step {
  size_t offset;
  uint32_t bits;
  Flow flow;
  Decoded decoded;
  const Reference *reference;
} Step;

typedef enum { ACCESS_WHOLE, ACCESS_LEFT, ACCESS_RIGHT } AccessPart;

typedef struct Access {
  const char *mnemonic;
  uint8_t size;
  bool stores;
  AccessPart part;
} Access;

// A load or store that ran, or an instruction that was only noted because its effect cannot be seen
// in a frame. The frame has its address, and a digest of the registers that it read.
typedef struct Event {
  const Access *access; // NULL if it was only noted
  uint64_t identity;    // of the instruction, whatever its address
} Event;

typedef enum { ENDS_AFTER, ENDS_AT_ADDRESS, ENDS_AT_REGISTER, ENDS_IN_TRAP } EndingKind;

typedef struct Ending {
  EndingKind kind;
  uint64_t value; // the address, or the trap's code
  uint64_t
      manner; // what else must be alike: a hazard barrier, a change of ISA, the code after a call
  Event events[FRAME_EVENT_LIMIT];
  size_t event_count;
} Ending;

typedef struct Routine {
  const Snippet *snippet;
  Linked linked;
  VEC(Step) steps;
  VEC(Ending) endings; // FRAME_ENDING numbers them from 1
  Buffer code;
} Routine;

// A trial with all that its routines share.
typedef struct Experiment {
  Trial *trial;
  Meaning meaning, slot_meaning;
  MachineKind machine;
  MipsMode runnable; // what the machine can execute
  bool big_endian, uses_fpu, uses_got;
  unsigned frame_register, scratch_register; // that no routine uses
  uint32_t gprs_read;
  Routine *routines; // one for each snippet
  size_t count;
  uint8_t *frames; // for each state, one for each routine
  size_t state_count;
  uint32_t kept;   // the registers whose starting values are wanted afterwards
  int64_t *starts; // for each state, one for each of those
} Experiment;
