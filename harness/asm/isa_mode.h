// A target in the terms of our own description.
#pragma once

#include "impl/mips/isa/features.h"
#include "oracles/asm/target.h"

// `cpu` and `micromips` are the target's own unless a .set has changed them.
MipsMode isa_mode(const AsmTarget *target, const AsmCpu *cpu, bool micromips);
