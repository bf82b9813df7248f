// A resident program that answers requests in batches (its side is workers/serve.h). A crash or a
// hang is pinned on the request that it was working on, and the rest go to a fresh worker.
#pragma once

#include "oracles/process.h"

typedef struct Worker Worker;

// The program starts with the first request. `limits.seconds` is for each request.
Worker *worker_open(const Names *arguments, Limits limits);
void worker_close(Worker *worker);

// Fills one outcome for each request. Returns NULL, or why the worker cannot be run at all.
const char *worker_run(Worker *worker, Arena *arena, const Str *requests, size_t count,
                       Outcome *outcomes);
