// Rewrites a snippet so that it is safe to run, and shows all that it does.
//
// Arithmetic, conditions, traps, loads and stores are left to QEMU. But every address is noted and
// folded into the frame's window; a jump only notes where it would go; a backward branch is
// refused; and any other instruction, `syscall` among them, is noted and not run. So the code
// cannot loop, leave, touch other memory or reach the host.
#pragma once

#include "harness/asm/execution/routine.h"

// Each returns NULL, or why the snippet cannot be run.
const char *routine_decode(Arena *arena, const Trial *trial, const Decoder *decoder,
                           Routine *routine);
const char *routine_translate(Arena *arena, const Experiment *experiment, Routine *routine);
