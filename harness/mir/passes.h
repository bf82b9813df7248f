// --run-pass and --stop-after: each llc makes MIR from the input, and that is judged.
#pragma once

#include "harness/mir/trial.h"

// LLVM IR is compiled as far as this pass, unless the options name another.
#define MIR_DEFAULT_PASS "finalize-isel"

void mir_judge_passes(MirSession *session, Arena *arena, JudgeMode mode, MirHost *host,
                      const LlcJob *job, Judgement *judgement);
