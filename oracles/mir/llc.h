// Any version of LLVM, through its stock llc.
#pragma once

#include "oracles/mir/reading.h"
#include "oracles/tools.h"

typedef struct Llc {
  const char *path, *triple;
  Limits limits;
} Llc;

// What llc is to do with a text: only print it, or first run or compile as far as a pass.
typedef struct LlcJob {
  Str text;
  bool is_ir;
  const char *run_pass, *stop_after;
} LlcJob;

// If it ends with READING_COMPLETE, the MIR is in `printed`.
MirReading llc_run(Arena *arena, const Llc *llc, const LlcJob *job);

// Runs llc on the text, and again on what it printed.
MirReading llc_round_trip(Arena *arena, const Llc *llc, Str text);

// The passes on machine code that compiling the text would run, as -stop-after names them. If
// there are none, `failure` says why.
Names llc_passes(Arena *arena, const Llc *llc, const LlcJob *job, MirReading *failure);

// A shell line that does the job on a file.
const char *llc_command(Arena *arena, const Llc *llc, const LlcJob *job, const char *file);
