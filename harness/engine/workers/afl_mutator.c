// AFL++'s custom mutator. AFL++ 4.04 loads it into afl-fuzz itself, where the generators could not
// find their workers, so it passes each input to mutator.c.
#include <stdlib.h>

#include "harness/rng.h"
#include "impl/support/buffer.h"
#include "oracles/worker.h"

enum { MUTATION_SECONDS = 60 };

typedef struct Adapter {
  Worker *worker;
  Rng rng;
  Arena arena;
} Adapter;

Adapter *afl_custom_init(void *afl, unsigned seed);
size_t afl_custom_fuzz(Adapter *adapter, uint8_t *input, size_t size, const uint8_t **output,
                       const uint8_t *other, size_t other_size, size_t capacity);
void afl_custom_deinit(Adapter *adapter);

Adapter *afl_custom_init(void *afl, unsigned seed) {
  (void)afl;
  static Adapter adapter;
  const char *path = getenv("DIFFTEST_MUTATOR");
  adapter.rng.state = seed;
  adapter.worker =
      worker_open(&(Names){&path, path != NULL, 1}, (Limits){.seconds = MUTATION_SECONDS});
  return path ? &adapter : NULL;
}

size_t afl_custom_fuzz(Adapter *adapter, uint8_t *input, size_t size, const uint8_t **output,
                       const uint8_t *other, size_t other_size, size_t capacity) {
  (void)other, (void)other_size;
  arena_reset(&adapter->arena);
  Buffer request = {.arena = &adapter->arena};
  buffer_add_bytes(&request, &(Rng){rng_next(&adapter->rng)}, sizeof(Rng));
  buffer_add_bytes(&request, input, size);
  Outcome mutant = {0};
  worker_run(adapter->worker, &adapter->arena, &(Str){request.items, request.count}, 1, &mutant);
  *output = mutant.artefact.length ? (const uint8_t *)mutant.artefact.data : input;
  return mutant.artefact.length <= capacity ? mutant.artefact.length : 0;
}

void afl_custom_deinit(Adapter *adapter) {
  worker_close(adapter->worker);
  arena_free(&adapter->arena);
}
