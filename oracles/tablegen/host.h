// Faster ways to llvm-tblgen's outcome than starting it: its parser in a worker, and the program
// itself, stopped after the include that many files begin with and forked there for each of them.
#pragma once

#include "oracles/tablegen/tblgen.h"
#include "oracles/worker.h"

// A zeroed host is ready.
typedef struct TblgenHost {
  Worker *parser, *forker;
  uint64_t last_opening; // a hash of the last request's flags and first include
  bool cannot_fork;      // with that opening
} TblgenHost;

// False if the program is to be started after all. A `small` request needs little stack.
bool tblgen_host_run(TblgenHost *host, Arena *arena, const Llvm *llvm, Limits limits,
                     const TblgenRequest *request, bool small, Outcome *outcome);
void tblgen_host_close(TblgenHost *host);
