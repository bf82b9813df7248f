// A resident QEMU that runs batches of MIPS code. It trusts that code: see
// harness/asm/execution/translate.h for what makes it safe.
#pragma once

#include "oracles/process.h"
#include "oracles/qemu/frame.h"

typedef enum {
  MACHINE_32,
  MACHINE_32_FP64,
  MACHINE_32_R6,
  MACHINE_MICROMIPS,
  MACHINE_64,
  MACHINE_64_R6,
  MACHINE_OCTEON,
  MACHINE_COUNT
} MachineKind;

typedef struct Machine {
  const char *runner, *qemu_cpu;
  const char *isa; // as difftest-as names it
  bool wide, has_fpu;
} Machine;

extern const Machine MACHINES[MACHINE_COUNT];

// Zeroed, it is not started.
typedef struct Runner {
  uint8_t *code, *frames; // the guest has them at RUNNER_CODE and RUNNER_FRAMES
  Process process;
  int socket;
} Runner;

// Each returns NULL or a problem, after which the runner is stopped.
const char *runner_start(Runner *runner, Arena *arena, MachineKind kind, bool big_endian);
const char *runner_run(Runner *runner, Arena *arena);
void runner_stop(Runner *runner);
