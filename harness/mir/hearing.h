// One LLVM's part in a trial: what it made of the text, set against ours.
#pragma once

#include "harness/mir/trial.h"

typedef struct MirHearing {
  Arena *arena;
  JudgeMode mode;
  MirTrial *trial;
  const Llvm *llvm;
  Llc llc;
  MirReading reading;
  // The outcome.
  ToolStatus status;
  Judgement found;
  bool agrees; // with ours
} MirHearing;

void mir_hear(MirHearing *hearing);

// Drops the findings unless the stock llc ends as the worker did.
void mir_confirm(MirHearing *hearing);
