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

static void add_ase(Arena *arena, CaseOptions *options, const char *name) {
  options->ase = options->ase ? str_format(arena, "%s,%s", options->ase, name) : name;
}

const CaseOptions *varied_target_options(Arena *arena, Rng *rng, const CaseOptions *fixed) {
  if (names_a_target(fixed))
    return fixed;
  CaseOptions *options = arena_copy(arena, random_target_options(arena, rng, fixed), sizeof *fixed);
  if (options->ase)
    return options;
  if (rng_one_in(rng, 12))
    options->abi = "o32";
  if (rng_one_in(rng, 6) && options->pic)
    add_ase(arena, options, "xgot");
  if (rng_one_in(rng, 6) && !options->pic && !strcmp(options->abi, "n64"))
    add_ase(arena, options, "sym32");
  if (rng_one_in(rng, 8) && strcmp(options->cpu, "mips1") != 0)
    add_ase(arena, options, "trap");
  return options;
}

const AsmCpu *random_cpu(Rng *rng, bool in_llvm) {
  const AsmCpu *cpu = ASM_CPUS;
  for (size_t i = 0, seen = 0; ASM_CPUS[i].name; i++)
    if ((ASM_CPUS[i].in_llvm || !in_llvm) && rng_one_in(rng, ++seen))
      cpu = &ASM_CPUS[i];
  return cpu;
}

static const AsmAse *random_ase(Rng *rng) {
  size_t count = 0;
  while (ASM_ASES[count].name)
    count++;
  return &ASM_ASES[rng_below(rng, count)];
}

const CaseOptions *any_target_options(Arena *arena, Rng *rng, const CaseOptions *fixed) {
  static const char *const ABIS[] = {"o32", "n32", "n32", "n64", "n64"};
  static const char *const FPS[] = {NULL, NULL, NULL, NULL, "32", "xx", "64", "soft"};
  if (names_a_target(fixed))
    return fixed;
  CaseOptions *options = arena_copy(arena, random_target_options(arena, rng, fixed), sizeof *fixed);
  const AsmCpu *cpu = random_cpu(rng, true);
  options->cpu = cpu->name;
  options->abi = asm_cpu_is_64_bit(cpu) ? RNG_PICK(rng, ABIS) : "o32";
  options->fp = RNG_PICK(rng, FPS);
  options->ase = NULL;
  for (uint64_t wanted = rng_below(rng, 3); wanted--;) {
    const AsmAse *ase = random_ase(rng);
    if (ase->llvm)
      add_ase(arena, options, ase->name);
  }
  return options;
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

static void list_form(Arena *arena, GenerationTarget *target, const MatchEntry *form) {
  enum {
    HAZARDS = MIPS_LOADS | MIPS_COPROCESSOR_LOADS | MIPS_MOVES_FROM_COPROCESSOR |
              MIPS_MOVES_TO_COPROCESSOR | MIPS_READS_HI | MIPS_READS_LO | MIPS_WRITES_HI |
              MIPS_WRITES_LO | MIPS_READS_FCC | MIPS_WRITES_FCC,
    BRANCHES = MIPS_DELAY_SLOT | MIPS_COMPACT
  };
  MipsMacro macro = mips_instruction_data[form->instruction].macro;
  uint64_t flags = form_of(form)->target_flags;
  VEC_PUSH(arena, &target->forms, form);
  if (macro)
    VEC_PUSH(arena, &target->macros, form);
  if (macro == MipsMacro_Branch || macro == MipsMacro_Jump || flags & BRANCHES)
    VEC_PUSH(arena, &target->branches, form);
  if (flags & MIPS_COMPACT)
    VEC_PUSH(arena, &target->compact, form);
  if (!macro && flags & HAZARDS)
    VEC_PUSH(arena, &target->with_hazards, form);
  if (!macro && !(flags & (BRANCHES | MIPS_READS_PC)))
    VEC_PUSH(arena, &target->for_slots, form);
}

// `base` is the target itself, or that of which it is a variant.
static void list_forms(Arena *arena, GenerationTarget *target, const GenerationTarget *base) {
  for (size_t i = 0; i < all_forms()->entry_count; i++) {
    const MatchEntry *form = &all_forms()->entries[i];
    if (target_has_form(target, form))
      list_form(arena, target, form);
    if (target_has_form(target, form) != target_has_form(base, form))
      VEC_PUSH(arena, &target->switched, form);
  }
}

const char *generation_target(Arena *arena, const CaseOptions *options, GenerationTarget *target) {
  *target = (GenerationTarget){.options = options, .setting = "mips0"};
  const char *problem = asm_target_parse(arena, ASM_TARGET_NAMES(options), &target->target);
  if (problem)
    return problem;
  target->micromips = asm_target_has(&target->target, "micromips");
  target->mode = isa_mode(&target->target, target->target.cpu, target->micromips);
  list_forms(arena, target, target);
  return target->forms.count ? NULL : "the description has no instruction for this target";
}

// GNU as has no microMIPS in release 6, and LLVM none for 64 bits.
static bool can_have_micromips(const AsmCpu *cpu) {
  return cpu->release >= 2 && cpu->release < 6 && !asm_cpu_is_64_bit(cpu);
}

bool target_is(const GenerationTarget *target, Str condition) {
  const AsmTarget *machine = &target->target;
  return (str_is(condition, "o32") && machine->abi == ABI_O32) ||
         (str_is(condition, "new_abi") && machine->abi != ABI_O32) ||
         (str_is(condition, "n64") && machine->abi == ABI_N64) ||
         (str_is(condition, "r6") && machine->cpu->release == 6) ||
         (str_is(condition, "pic") && machine->model == CODE_PIC) ||
         (str_is(condition, "micro") && can_have_micromips(machine->cpu));
}

static bool switch_cpu(Arena *arena, Rng *rng, GenerationTarget *variant) {
  const AsmCpu *cpu = random_cpu(rng, !rng_one_in(rng, 8));
  bool by_arch = strcmp(cpu->name, cpu->isa) != 0 || rng_one_in(rng, 3);
  variant->setting = by_arch ? str_format(arena, "arch=%s", cpu->name) : cpu->name;
  variant->mode = isa_mode(&variant->target, cpu, variant->micromips);
  return !variant->micromips || can_have_micromips(cpu);
}

// Most extensions are switched to the state that they are not in.
static bool switch_extension(Arena *arena, Rng *rng, GenerationTarget *variant) {
  const char *name = random_ase(rng)->name;
  MipsFeatures feature = mips_feature_named(str_of(name)), features = variant->mode.features;
  bool on = !(features & feature) != rng_one_in(rng, 8);
  features =
      on ? mips_features_implied(features | feature) : features & ~mips_features_implying(feature);
  variant->setting = on ? name : str_format(arena, "no%s", name);
  variant->mode = mips_mode(features, variant->mode.new_abi);
  variant->micromips = features & MIPS_FEATURE(MicroMips);
  bool is_mode = strchr(name, '-') || str_starts_with(str_of(name), STR("no"));
  return feature && !is_mode && (!variant->micromips || can_have_micromips(variant->target.cpu));
}

void add_variants(Arena *arena, Rng *rng, GenerationTarget *target) {
  enum { VARIANTS = 8 };
  while (target->variants.count < VARIANTS) {
    GenerationTarget variant = {.options = target->options,
                                .target = target->target,
                                .mode = target->mode,
                                .micromips = target->micromips};
    if (!(rng_one_in(rng, 3) ? switch_cpu : switch_extension)(arena, rng, &variant))
      continue;
    list_forms(arena, &variant, target);
    if (variant.forms.count)
      VEC_PUSH(arena, &target->variants, variant);
  }
}
