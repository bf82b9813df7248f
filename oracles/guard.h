// Runs one of our own implementations in this process, yet survives its crash or hang. That is
// safe because they keep all their state in an arena.
#pragma once

#include "oracles/outcome.h"

// Without this call, as under a fuzzing engine, faults take their usual course. Call it again
// after fork(). `seconds` is processor time.
void guard_install(double seconds);

// TOOL_ACCEPTED if `body` returned, else TOOL_CRASHED or TOOL_TIMEOUT. After those, only free or
// reset an arena that `body` used, having cleared its `escape`. Costs a few nanoseconds.
ToolStatus guard_run(void (*body)(void *context), void *context);
