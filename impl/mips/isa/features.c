// CPUs and features, from the description's tables.
#include "impl/mips/isa/features.h"

#include <strings.h>

#include "impl/match/match.h"

_Static_assert(MipsFeature_COUNT <= 64 && MipsPredicate_COUNT <= 64, "each set is one word");

MipsMode mips_mode(MipsFeatures features, bool new_abi) {
  // microMIPS has all of release 2, whatever CPU is named.
  MipsFeatures level = 0;
  if (features & MIPS_FEATURE(MicroMips))
    level = features & MIPS_FEATURE(Mips3) ? MIPS_FEATURE(Mips64r2) : MIPS_FEATURE(Mips32r2);
  MatchFeatures subtarget = {{features | mips_features_implied(level)}};
  return (MipsMode){features, match_available(&mips_match_tables, &subtarget).words[0], new_abi};
}

MipsFeatures mips_cpu_features(Str name) {
  for (size_t i = 0; i < mips_match_tables.processor_count; i++) {
    const char *candidate = mips_cpu_name(i);
    if (strlen(candidate) == name.length && strncasecmp(candidate, name.data, name.length) == 0) {
      MatchFeatures features = {0};
      match_enable_implied(&mips_match_tables, &mips_match_tables.processors[i], &features);
      return features.words[0];
    }
  }
  return 0;
}

const char *mips_cpu_name(size_t index) {
  if (index >= mips_match_tables.processor_count)
    return NULL;
  return match_text(&mips_match_tables, mips_match_tables.processors[index].name);
}

MipsFeatures mips_features_implied(MipsFeatures features) {
  MatchFeatures all = {0};
  for (; features; features &= features - 1)
    match_enable_feature(&mips_match_tables, (unsigned)__builtin_ctzll(features), &all);
  return all.words[0];
}

MipsFeatures mips_features_implying(MipsFeatures features) {
  MipsFeatures all = 0;
  for (unsigned i = 0; i < MipsFeature_COUNT; i++)
    if (mips_features_implied(1ULL << i) & features)
      all |= 1ULL << i;
  return all;
}

MipsFeatures mips_feature_named(Str name) {
  const MatchSubtarget *rows = mips_match_tables.subtarget_features;
  const MatchSubtarget *row =
      match_find_subtarget(&mips_match_tables, rows, MipsFeature_COUNT, name);
  return row ? 1ULL << (row - rows) : 0;
}

const char *mips_feature_name(MipsFeatures features) {
  const MatchSubtarget *row = &mips_match_tables.subtarget_features[__builtin_ctzll(features)];
  return match_text(&mips_match_tables, row->name);
}
