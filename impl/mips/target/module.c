// The ASEs, and the rules that tie register widths to the CPU and the ABI.
#include "impl/mips/target/module.h"

#include <ctype.h>

#include "impl/support/spelling.h"

#define F MIPS_FEATURE

typedef struct Ase {
  const char *name;
  MipsFeatures feature;
  MipsFeatures earliest; // the first ISA that can have it
  uint32_t abi_flag;
  bool needs_wide_fprs, removed_in_r6;
} Ase;

static const Ase ASES[] = {
    {"dsp", F(Dsp), F(Mips32r2), 0x1, false, false},
    {"dspr2", F(Dspr2), F(Mips32r2), 0x2, false, false},
    {"dspr3", F(Dspr3), F(Mips32r6), 0x2000, false, false},
    {"eva", F(Eva), F(Mips32r2), 0x4, false, false},
    {"mcu", F(Mcu), F(Mips32r2), 0x8, false, false},
    {"mips3d", F(Mips3d), F(Mips32), 0x20, true, true},
    {"mt", F(Mt), F(Mips32r2), 0x40, false, false},
    {"smartmips", F(SmartMips), F(Mips32), 0x80, false, true},
    {"virt", F(Virt), F(Mips32r2), 0x100, false, false},
    {"msa", F(Msa), F(Mips32r2), 0x200, true, false},
    {"micromips", F(MicroMips), F(Mips1), 0x800, false, false},
    {"xpa", F(Xpa), F(Mips32r2), 0x1000, false, false},
    {"crc", F(Crc), F(Mips32r6), 0x8000, false, false},
    {"ginv", F(Ginv), F(Mips32r6), 0x20000, false, false},
};

FeatureChange ase_change(Str name, bool on) {
  for (const Ase *ase = ASES; ase < ASES + COUNT_OF(ASES); ase++) {
    if (!str_is(name, ase->name))
      continue;
    // The revisions of the DSP are one choice: `dsp` ends `dspr2`, and `nodspr2` ends `dsp`.
    MipsFeatures revisions = F(Dsp) | F(Dspr2) | F(Dspr3);
    MipsFeatures mask = ase->feature & revisions ? revisions : ase->feature;
    return (FeatureChange){mask, on ? mips_features_implied(ase->feature) & mask : 0};
  }
  return (FeatureChange){0};
}

uint32_t ases_abi_flags(MipsFeatures features) {
  uint32_t flags = 0;
  for (const Ase *ase = ASES; ase < ASES + COUNT_OF(ASES); ase++)
    if (features & ase->feature)
      flags |= ase->abi_flag;
  return flags;
}

const char *ases_doubt(Arena *arena, MipsFeatures features, MipsFeatures ases) {
  for (const Ase *ase = ASES; ase < ASES + COUNT_OF(ASES); ase++) {
    if (!(ases & features & ase->feature))
      continue;
    if (!(features & (ase->earliest | F(MicroMips))))
      return str_format(arena, "the %s extension needs %s or later", ase->name,
                        mips_feature_name(ase->earliest));
    if (ase->removed_in_r6 && features & F(Mips32r6))
      return str_format(arena, "release 6 has no %s extension", ase->name);
    if (ase->needs_wide_fprs && !(features & F(Fp64)))
      return str_format(arena, "the %s extension needs 64-bit FPU registers", ase->name);
  }
  return NULL;
}

void module_change(MipsModule *module, FeatureChange change) {
  module->decided |= change.mask;
  module->features = features_changed(module->features, change);
}

static bool can_have_wide_fprs(MipsFeatures features) {
  return features & (F(Mips3) | F(Mips32r2));
}

MipsFeatures module_features(const MipsModule *module, MipsAbi abi) {
  MipsFeatures features = (module->cpu & ~module->decided) | module->features;
  if (!(module->decided & F(Gp64)) && abi != MIPS_ABI_O32 && features & F(Mips3))
    features |= F(Gp64);
  if (!(module->decided & F(Fp64))) {
    bool for_ase = module->features & (F(Msa) | F(Mips3d)) && can_have_wide_fprs(features);

    if (features & (F(Gp64) | F(Mips32r6)) || for_ase)
      features |= F(Fp64);
  }
  // An ASE that only comes with the CPU gives way to narrow registers.
  if (!(features & F(Fp64)))
    features &= ~((F(Msa) | F(Mips3d)) & ~module->decided);
  if (!(module->decided & F(NoOddSpreg)) && features & F(Fpxx))
    features |= F(NoOddSpreg);
  return features;
}

const char *features_conflict(MipsFeatures features) {
  if (features & F(Gp64) && !(features & F(Mips3)))
    return "64-bit general registers need a 64-bit CPU";
  if (features & F(Fpxx) && features & F(SingleFloat))
    return "fp=xx needs a double-precision FPU";
  if (features & F(Fp64) && !can_have_wide_fprs(features))
    return "this CPU has no 64-bit FPU registers";
  if (features & F(Mips32r6) && !(features & (MIPS_FPR_WIDTHS | F(SingleFloat))))
    return "release 6 has no 32-bit FPU registers";
  if (features & F(Mips64r6) && features & F(MicroMips))
    return "microMIPS64 release 6 is not supported";
  return NULL;
}

const char *module_conflict(MipsFeatures features, MipsAbi abi) {
  bool wide_abi = abi != MIPS_ABI_O32 && abi != MIPS_ABI_EABI;
  if (wide_abi && !(features & F(Gp64)))
    return "this ABI needs 64-bit general registers";
  if (abi == MIPS_ABI_O32 && features & F(Gp64))
    return "the o32 ABI needs 32-bit general registers";

  if (wide_abi && features & F(NoOddSpreg))
    return "a 64-bit ABI needs the odd single-precision registers";
  return features_conflict(features);
}

static MipsFeatures cpu_spelled(Arena *arena, Str name) {
  MipsFeatures features = mips_cpu_features(name);
  if (features || !name.length)
    return features;
  // r4000 is also 4000, r4k and 4K.
  char *lower =
      str_format(arena, "%s%.*s", isdigit((uint8_t)name.data[0]) ? "r" : "", STR_ARG(name));
  for (char *c = lower; *c; c++)
    *c = (char)tolower((uint8_t)*c);
  Str full = str_of(lower);
  if (str_ends_with(full, STR("k")) && !mips_cpu_features(str_from(full, 1)))
    full = str_of(str_format(arena, "%.*s000", (int)full.length - 1, lower));
  features = mips_cpu_features(full);
  return features || lower[0] != 'r' ? features : mips_cpu_features(str_from(full, 1));
}

MipsFeatures cpu_named(Arena *arena, Str name, const char **problem) {
  MipsFeatures features = cpu_spelled(arena, name);
  if (features)
    return features;
  Suggestion suggestion = {.word = name};
  for (size_t i = 0; mips_cpu_name(i); i++)
    suggestion_offer(&suggestion, str_of(mips_cpu_name(i)));
  *problem = str_format(arena, "the CPU '%.*s' is not supported", STR_ARG(name));
  if (suggestion.best.length)
    *problem = str_format(arena, "%s; did you mean '%.*s'?", *problem, STR_ARG(suggestion.best));
  return 0;
}
