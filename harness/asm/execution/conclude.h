// From the frames that were run to a trial's result, blame and witness.
#pragma once

#include "harness/asm/execution/routine.h"

void experiment_conclude(Arena *arena, const Experiment *experiment, bool explain);
void trial_give_up(Arena *arena, Trial *trial, const char *reason);

// Begins the evidence of a finding whose code was run.
#define EXECUTION_EVIDENCE "Run under QEMU"
