#include "harness/asm/isa_mode.h"

MipsMode isa_mode(const AsmTarget *target, const AsmCpu *cpu, bool micromips) {
  MipsFeatures features = mips_cpu_features(str_of(cpu->name));
  for (size_t i = 0; target->ases >> i; i++)
    if (target->ases >> i & 1)
      features |= mips_feature_named(str_of(ASM_ASES[i].name));
  features = micromips ? features | MIPS_FEATURE(MicroMips) : features & ~MIPS_FEATURE(MicroMips);
  bool new_abi = target->abi != ABI_O32;
  if (new_abi)
    features |= MIPS_FEATURE(Gp64);
  if (new_abi || target->fp == FP_64 || cpu->release == 6)
    features |= MIPS_FEATURE(Fp64);
  if (target->fp == FP_SOFT)
    features |= MIPS_FEATURE(SoftFloat);
  return mips_mode(mips_features_implied(features), new_abi);
}
