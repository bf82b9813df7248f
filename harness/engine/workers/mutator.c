// Serves the mutator to afl_mutator.c. A request is a seed of 8 bytes and then the input.
#include "harness/engine/mutator.h"

#include <stdlib.h>

#include "harness/engine/target.h"
#include "oracles/workers/serve.h"

static void mutate(void *mutator, const char *request, size_t size, WorkerChannel *channel) {
  Rng rng;
  memcpy(&rng, request, sizeof rng);
  Arena arena = {0};
  Str mutant = mutator_mutate(mutator, &arena, &rng, str_from((Str){request, size}, sizeof rng));
  worker_reply(channel, true, mutant.data, mutant.length, NULL, 0);
  arena_free(&arena);
}

int main(void) {
  const char *name = getenv(TARGET_LANGUAGE_VARIABLE);
  const Language *language = name ? language_named(name) : NULL;
  if (!language)
    return complain(EXIT_USAGE, TARGET_LANGUAGE_VARIABLE " names no language");
  Arena arena = {0};
  Tools tools;
  int status = tools_from_options(&arena, &(Options){0}, language->timeout, &tools);
  if (!status) {
    Mutator mutator = mutator_open(language, &tools, target_fixed_options(&arena, language));
    status = worker_serve(mutate, &mutator);
    mutator_close(&mutator);
  }
  arena_free(&arena);
  return status;
}
