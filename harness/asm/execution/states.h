// The states that a trial's routines start from, and reading them back.
#pragma once

#include "harness/asm/execution/routine.h"

enum { MOST_STATES = 40 };

static inline uint64_t frame_word(const Experiment *experiment, const uint8_t *frame,
                                  size_t offset) {
  return load_unsigned(frame + offset, 4, experiment->big_endian);
}

// Sign-extended on a 32-bit machine.
static inline int64_t frame_register(const Experiment *experiment, const uint8_t *frame,
                                     size_t offset) {
  unsigned size = MACHINES[experiment->machine].wide ? 8 : 4;
  return sign_extend(load_unsigned(frame + offset, size, experiment->big_endian), size * 8);
}

static inline int64_t frame_gpr(const Experiment *experiment, const uint8_t *frame, int number) {
  return frame_register(experiment, frame, FRAME_GPRS + 8 * (size_t)number);
}

// The value that a register in `kept` had before the run.
static inline int64_t state_start(const Experiment *experiment, size_t state, int gpr) {
  size_t width = (size_t)__builtin_popcount(experiment->kept);
  return experiment->starts[state * width + __builtin_popcount(experiment->kept & ~(~0U << gpr))];
}

// Fewer where the code reads no register.
size_t states_wanted(const Experiment *experiment);

// Writes state `number`: boundary values, values near the statement's constant, and random ones.
// The run overwrites the frame, so the `kept` registers also go to `starts`.
void state_write(const Experiment *experiment, size_t number, uint8_t *frame);
