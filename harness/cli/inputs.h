// Works through a list of inputs in several jobs, and takes their results in the list's order.
#pragma once

#include "harness/jobs.h"
#include "impl/support/buffer.h"

typedef struct InputWork {
  size_t count;
  size_t jobs;
  double timeout;
  void *context;
  // In a job: fills a result for each of a few inputs. Returns 0, or a status that ends the run.
  int (*process)(void *context, Arena *arena, size_t first, size_t count, Buffer *results);
  void (*finish_job)(void *context);
  // In this process. The result is aligned like any allocation, and a NUL follows it.
  void (*take)(void *context, size_t index, Str result);
} InputWork;

// Shows progress on a terminal. Returns the highest status.
int inputs_run(const InputWork *work);
