// What a routine did from one state, and the first way in which two routines differ.
#pragma once

#include "harness/asm/execution/states.h"

enum { MOST_BYTES = FRAME_EVENT_LIMIT * 8 };

// The addresses of single bytes, sorted.
typedef struct ByteSet {
  int64_t addresses[MOST_BYTES];
  size_t count;
} ByteSet;

typedef struct Behaviour {
  const Routine *routine;
  size_t state;
  const uint8_t *frame;
  const Ending *ending; // NULL if the machine could not run it
  int64_t target;       // for an ending at an address or a register
  ByteSet read, written;
  bool misaligned;
} Behaviour;

// What routine `number` did.
void behaviour_read(const Experiment *experiment, size_t number, size_t state,
                    Behaviour *behaviour);

// The address of the nth event, as the ABI's pointers have it.
int64_t behaviour_address(const Experiment *experiment, const Behaviour *behaviour, size_t event);

typedef enum {
  ASPECT_NONE,
  ASPECT_UNKNOWN, // they do different things whose effects cannot be seen
  ASPECT_TRAP,
  ASPECT_CONTROL,
  ASPECT_ADDRESS,
  ASPECT_MEMORY,
  ASPECT_GPR,
  ASPECT_HI_LO,
  ASPECT_FPR,
} Aspect;

typedef struct Difference {
  Aspect aspect;
  int index; // the register
} Difference;

Difference behaviour_compare(const Experiment *experiment, const Behaviour *a, const Behaviour *b);

// "$4 = 0x10", "jumps to 0x400", ...
const char *behaviour_describe(Arena *arena, const Experiment *experiment,
                               const Behaviour *behaviour, Difference difference);
const char *describe_value(Arena *arena, const Experiment *experiment, int64_t value);
