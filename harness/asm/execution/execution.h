// Decides whether differing pieces of code behave alike, by running them under QEMU
// (docs/execution.md).
#pragma once

#include "harness/asm/trial.h"

typedef struct Executor Executor;

Executor *executor_open(void);
void executor_close(Executor *executor);

// Fills in each trial's result. A trial with one snippet is checked against the meaning of its
// statement alone. Returns NULL, or why QEMU cannot be run.
const char *executor_run(Executor *executor, Arena *arena, Trial *trials, size_t count,
                         bool explain);
