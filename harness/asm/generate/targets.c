#include "harness/asm/generate/targets.h"

#include "harness/asm/isa_mode.h"

// Only targets that GNU as and LLVM can both be given. `weight` favours those in common use.
static const struct Profile {
  const char *cpu, *abi, *ase, *fp;
  unsigned weight;
} PROFILES[] = {
    {"mips32r2", "o32", NULL, NULL, 6},
    {"mips64r2", "n64", NULL, NULL, 4},
    {"mips64r2", "n32", NULL, NULL, 3},
    {"mips32r6", "o32", "crc,ginv,virt,eva", NULL, 2},
    {"mips64r6", "n64", "crc,ginv,msa", NULL, 2},
    {"mips64r6", "n32", NULL, NULL, 1},
    {"mips32r2", "o32", "micromips", NULL, 3},
    {"mips32r5", "o32", "micromips,dspr2,eva,virt", NULL, 1},
    {"mips1", "o32", NULL, NULL, 2},
    {"mips2", "o32", NULL, NULL, 1},
    {"mips3", "n64", NULL, NULL, 1},
    {"mips3", "n32", NULL, NULL, 1},
    {"mips4", "n64", NULL, NULL, 1},
    {"mips5", "n32", NULL, NULL, 1},
    {"mips32", "o32", NULL, NULL, 1},
    {"mips64", "n64", "mips3d", NULL, 1},
    {"mips32r2", "o32", "dspr2,mt,eva,virt", NULL, 2},
    {"mips32r2", "o32", NULL, "xx", 1},
    {"mips32r2", "o32", "xgot,trap", NULL, 1},
    {"mips32r3", "o32", "nan2008", "64", 1},
    {"mips32r5", "o32", "msa,virt", "64", 1},
    {"mips32r6", "o32", "dspr3", NULL, 1},
    {"mips32r2", "o32", NULL, "soft", 1},
    {"mips32r2", "o32", "single-float", NULL, 1},
    {"mips64r3", "n64", "dspr2,xgot", NULL, 1},
    {"mips64r5", "n64", "virt,sym32,trap", NULL, 1},
    {"octeon", "n32", NULL, NULL, 1},
    {"octeon+", "n64", NULL, NULL, 1},
};

typedef enum { MODEL_PIC, MODEL_ABICALLS, MODEL_NO_ABICALLS } Model;

static bool names_a_target(const CaseOptions *options) {
  return options->cpu || options->abi || options->endian || options->fp || options->ase ||
         options->pic || options->no_abicalls;
}

static const CaseOptions *options_for(Arena *arena, const CaseOptions *fixed,
                                      const struct Profile *profile, Model model, bool big) {
  CaseOptions *options = arena_copy(arena, fixed, sizeof *options);
  options->cpu = profile->cpu;
  options->abi = profile->abi;
  options->ase = profile->ase;
  options->fp = profile->fp;
  options->endian = big ? "big" : "little";
  options->pic = model == MODEL_PIC;
  options->no_abicalls = model == MODEL_NO_ABICALLS;
  return options;
}

const CaseOptions *random_target_options(Arena *arena, Rng *rng, const CaseOptions *fixed) {
  if (names_a_target(fixed))
    return fixed;
  const struct Profile *chosen = PROFILES;
  for (size_t i = 0, total = 0; i < COUNT_OF(PROFILES); i++)
    if (rng_below(rng, total += PROFILES[i].weight) < PROFILES[i].weight)
      chosen = &PROFILES[i];
  static const Model MODELS[] = {MODEL_PIC, MODEL_PIC, MODEL_ABICALLS, MODEL_ABICALLS,
                                 MODEL_NO_ABICALLS};
  Model model = RNG_PICK(rng, MODELS);
  return options_for(arena, fixed, chosen, model, rng_one_in(rng, 2));
}

const CaseOptions *nth_target_options(Arena *arena, uint64_t number, const CaseOptions *fixed) {
  if (names_a_target(fixed))
    return number ? NULL : fixed;
  uint64_t profile = number / 2;
  bool pic = number % 2;
  if (profile >= COUNT_OF(PROFILES))
    return NULL;
  Model model = pic ? MODEL_PIC : profile % 3 == 2 ? MODEL_NO_ABICALLS : MODEL_ABICALLS;
  return options_for(arena, fixed, &PROFILES[profile], model, (profile + pic) % 2 == 0);
}

const char *generation_target(Arena *arena, const CaseOptions *options, GenerationTarget *target) {
  enum {
    HAZARDS = MIPS_LOADS | MIPS_COPROCESSOR_LOADS | MIPS_MOVES_FROM_COPROCESSOR |
              MIPS_MOVES_TO_COPROCESSOR | MIPS_READS_HI | MIPS_READS_LO | MIPS_WRITES_HI |
              MIPS_WRITES_LO | MIPS_READS_FCC
  };
  *target = (GenerationTarget){.options = options};
  const char *problem = asm_target_parse(arena, ASM_TARGET_NAMES(options), &target->target);
  if (problem)
    return problem;
  target->micromips = asm_target_has(&target->target, "micromips");
  target->mode = isa_mode(&target->target, target->target.cpu, target->micromips);
  for (size_t i = 0; i < all_forms()->entry_count; i++) {
    const MatchEntry *form = &all_forms()->entries[i];
    if (!target_has_form(target, form))
      continue;
    MipsMacro macro = mips_instruction_data[form->instruction].macro;
    VEC_PUSH(arena, &target->forms, form);
    if (macro)
      VEC_PUSH(arena, &target->macros, form);
    if (macro == MipsMacro_Branch || macro == MipsMacro_Jump ||
        form_of(form)->target_flags & (MIPS_DELAY_SLOT | MIPS_COMPACT))
      VEC_PUSH(arena, &target->branches, form);
    if (!macro && form_of(form)->target_flags & HAZARDS)
      VEC_PUSH(arena, &target->with_hazards, form);
  }
  return target->forms.count ? NULL : "the description has no instruction for this target";
}
