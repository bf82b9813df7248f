// The linked LLVM's MIR parser for one target, in a worker.
#pragma once

#include "impl/mir/tree.h"
#include "impl/mir/vocabulary.h"
#include "oracles/mir/protocol.h"
#include "oracles/mir/reading.h"
#include "oracles/worker.h"

typedef struct MirHost {
  const char *triple;
  Worker *worker;
  MirVocabulary vocabulary;
  const char *problem; // why it cannot be used
  bool unknown_target; // is the problem
} MirHost;

// Starts the worker and asks for the vocabulary, which `arena` keeps.
MirHost *mir_host_open(Arena *arena, const char *triple, Limits limits);
void mir_host_close(MirHost *host);

typedef struct MirRequest {
  Str text;
  char task; // of protocol.h
  MirPace pace;
  MirReading *reading; // to fill
} MirRequest;

// Returns NULL, or why the worker cannot be run.
const char *mir_host_read(MirHost *host, Arena *arena, const MirRequest *requests, size_t count);

// A tree of a reading. It points into `bytes`.
MirTree mir_tree_decode(Arena *arena, Str bytes);
