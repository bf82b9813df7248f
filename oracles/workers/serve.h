// The inside of a worker (see oracles/worker.h). Usable from C++.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct WorkerChannel WorkerChannel;

// A NUL follows the request. The handler calls worker_reply() once.
typedef void WorkerHandler(void *context, const char *request, size_t size, WorkerChannel *channel);

void worker_reply(WorkerChannel *channel, bool accepted, const void *artefact, size_t artefact_size,
                  const char *messages, size_t messages_size);

// Serves until the harness goes away, and returns main()'s exit status. Leaving the process in
// any way during a request counts as a crash on it, with standard error as the messages.
int worker_serve(WorkerHandler *handler, void *context);

#ifdef __cplusplus
}
#endif
