// Choosing features by name, and what follows for those that were not chosen.
#pragma once

#include "impl/mips/isa/features.h"
#include "impl/mips/target/options.h"

#define MIPS_FPR_WIDTHS (MIPS_FEATURE(Fp64) | MIPS_FEATURE(Fpxx))

// An edit to a set of features.
typedef struct FeatureChange {
  MipsFeatures mask, features;
} FeatureChange;

static inline MipsFeatures features_changed(MipsFeatures features, FeatureChange change) {
  return (features & ~change.mask) | change.features;
}

// What turning an ASE such as "dspr2" on or off does. The mask is 0 if there is none of that name.
FeatureChange ase_change(Str name, bool on);

void module_change(MipsModule *module, FeatureChange change);

// All of a module's features: what was not decided follows from the CPU and the ABI.
MipsFeatures module_features(const MipsModule *module, MipsAbi abi);

// Why the features cannot go together, or NULL. The second also minds the ABI.
const char *features_conflict(MipsFeatures features);
const char *module_conflict(MipsFeatures features, MipsAbi abi);

// Why the CPU lacks one of the `ases`, or NULL. GNU as only warns of this.
const char *ases_doubt(Arena *arena, MipsFeatures features, MipsFeatures ases);

// The ASE bits of .MIPS.abiflags.
uint32_t ases_abi_flags(MipsFeatures features);

// The features of a CPU, by any name that GNU as has for it; 0 if there is none, with the reason.
MipsFeatures cpu_named(Arena *arena, Str name, const char **problem);
