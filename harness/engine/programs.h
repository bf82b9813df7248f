// How each fuzzing engine is started, in a folder that has seeds/, dictionary and failures/.
#pragma once

#include "oracles/process.h"

typedef struct Engine {
  const char *target; // the program, beside difftest
  // Adds to the command's arguments and environment. Returns NULL or a problem.
  const char *(*command)(Arena *arena, const char *target, uint32_t seed, Command *command);
  const char *failures[3]; // folders that get the inputs on which the target died; ends with NULL
} Engine;

extern const Engine LIBFUZZER, AFL;
