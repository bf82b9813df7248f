// Judges MIR texts: ours and each LLVM read them, and every disagreement becomes a finding.
#pragma once

#include "harness/mir/ours.h"
#include "harness/mir/session.h"
#include "oracles/mir/llc.h"

typedef struct MirTrial {
  const char *name;
  Str text;
  MirHost *host;
  const Llvm *author; // the LLVM that printed the text, and its only reader; NULL for anyone's
  bool generated;
  bool checks_our_printer, checks_llvm_printer;
  Judgement *judgement; // zeroed

  MirPace pace;
  OurReading ours;
  MirReading llvm, llvm_on_ours;
} MirTrial;

void mir_judge_trials(MirSession *session, Arena *arena, JudgeMode mode, MirTrial *trials,
                      size_t count);

// False, with `missing_oracle` set, if that LLVM has no llc.
bool mir_find_llc(Arena *arena, const MirSession *session, const Llvm *llvm, const char *triple,
                  Llc *llc, Judgement *judgement);

// Adds the finding, or only its blame if another version of LLVM has it too.
void mir_merge_finding(Arena *arena, Judgement *judgement, const Finding *finding);
