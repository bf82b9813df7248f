// The harness and a worker share one sparse file: a header, a batch of requests, then the replies.
// A socket carries only the turn. Replies are complete before `answered` counts them, so they
// survive the worker, and the count names the request that killed it.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { WORKER_MEMORY_DESCRIPTOR = 3, WORKER_SOCKET_DESCRIPTOR = 4 };

// What a worker sends. Any other value is the wait status of its death.
enum { WORKER_READY = -1, WORKER_FINISHED = -2 };

#define WORKER_MEMORY_SIZE ((uint64_t)4 << 30)

typedef struct WorkerHeader {
  uint64_t count;
  _Atomic uint64_t answered;
  uint64_t next_request, next_reply; // offsets
  bool retired;                      // the worker left on purpose, between batches
} WorkerHeader;

// A request is one part. A reply is two: the artefact and the messages.
typedef struct WorkerPart {
  uint32_t size, accepted;
  char data[]; // a NUL follows
} WorkerPart;

static inline uint64_t worker_part_size(uint64_t size) {
  return (sizeof(WorkerPart) + size + sizeof(uint64_t)) & ~(sizeof(uint64_t) - 1);
}

static inline WorkerPart *worker_part_at(WorkerHeader *header, uint64_t offset) {
  return (WorkerPart *)((char *)header + offset);
}

// Writes a part at `next_reply`, which is also where requests end.
static inline bool worker_append(WorkerHeader *header, const void *data, uint64_t size,
                                 bool accepted) {
  if (worker_part_size(size) > WORKER_MEMORY_SIZE - header->next_reply)
    return false;
  WorkerPart *part = worker_part_at(header, header->next_reply);
  part->size = (uint32_t)size;
  part->accepted = accepted;
  if (size)
    __builtin_memcpy(part->data, data, size);
  part->data[size] = '\0';
  header->next_reply += worker_part_size(size);
  return true;
}
