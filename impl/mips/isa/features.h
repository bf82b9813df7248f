// CPUs, and the features that decide which instructions exist. Both are listed in Features.td.
#pragma once

#include "impl/support/str.h"
#include "mips_tables.h"

typedef uint64_t MipsFeatures;

// MIPS_FEATURE(Mips32r2), MIPS_FEATURE(Dsp), MIPS_FEATURE(Gp64)
#define MIPS_FEATURE(name) ((MipsFeatures)1 << MipsFeature_##name)

// Change it only through mips_mode().
typedef struct MipsMode {
  MipsFeatures features;
  uint64_t predicates; // the description's predicates that hold
  bool new_abi;        // n32 and n64 have other register names
} MipsMode;

MipsMode mips_mode(MipsFeatures features, bool new_abi);

// The ISA levels and ASEs of a CPU or ISA such as "mips32r2", "24kc" or "octeon+"; 0 if unknown.
MipsFeatures mips_cpu_features(Str name);
// The names of the CPUs in turn, and then NULL.
const char *mips_cpu_name(size_t index);

// The features with everything that they imply: Dspr2 brings Dsp.
MipsFeatures mips_features_implied(MipsFeatures features);
// The features and all that imply them, which is what to clear to turn them off.
MipsFeatures mips_features_implying(MipsFeatures features);

// The bit of the feature that GNU as's flags call `name`, such as "dspr2" or "msa"; 0 if unknown.
MipsFeatures mips_feature_named(Str name);
// The name of the lowest feature in the set.
const char *mips_feature_name(MipsFeatures features);

// What a CPU decides, ASEs aside.
#define MIPS_ISA_FEATURES (mips_features_implied(MIPS_FEATURE(Mips64r6) | MIPS_FEATURE(Octeon3)))
