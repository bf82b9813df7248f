// What lasts between batches of MIR cases.
#pragma once

#include "harness/language.h"
#include "oracles/mir/host.h"

typedef struct MirSession {
  const Tools *tools;
  Arena arena;
  Arena ours;                 // for one batch's parses, which may crash
  Map hosts;                  // by triple
  Map versions;               // of each llc, by path
  IntMap ours_blamed, costly; // the hashes of such findings; the latter end a worker
  Map stocks;                 // the generator's, by triple
} MirSession;

// The target of a file that names none.
#define MIR_DEFAULT_TRIPLE "mips-linux-gnu"

// Starts it when first asked. Returns NULL with the reason in `failure`.
MirHost *mir_session_host(MirSession *session, const char *triple, Judgement *failure);
