// The flags were chosen by probing the tools: with them, GNU as and LLVM write equal objects for a
// plain instruction. docs/asm.md gives the reason for each.
#include "oracles/asm/target.h"

#include "impl/support/spelling.h"

const AsmCpu ASM_CPUS[] = {
    {"mips1", "mips1", 1, 0, true},        {"mips2", "mips2", 2, 0, true},
    {"mips3", "mips3", 3, 0, true},        {"mips4", "mips4", 4, 0, true},
    {"mips5", "mips5", 5, 0, true},        {"mips32", "mips32", 32, 1, true},
    {"mips32r2", "mips32r2", 32, 2, true}, {"mips32r3", "mips32r3", 32, 3, true},
    {"mips32r5", "mips32r5", 32, 5, true}, {"mips32r6", "mips32r6", 32, 6, true},
    {"mips64", "mips64", 64, 1, true},     {"mips64r2", "mips64r2", 64, 2, true},
    {"mips64r3", "mips64r3", 64, 3, true}, {"mips64r5", "mips64r5", 64, 5, true},
    {"mips64r6", "mips64r6", 64, 6, true}, {"octeon", "mips64r2", 64, 2, true},
    {"octeon+", "mips64r2", 64, 2, true},  {"p5600", "mips32r5", 32, 5, true},
    {"i6400", "mips64r6", 64, 6, true},    {"i6500", "mips64r6", 64, 6, true},
    {"r2000", "mips1", 1, 0, false},       {"r3000", "mips1", 1, 0, false},
    {"r6000", "mips2", 2, 0, false},       {"r4000", "mips3", 3, 0, false},
    {"r4400", "mips3", 3, 0, false},       {"vr4300", "mips3", 3, 0, false},
    {"r8000", "mips4", 4, 0, false},       {"r10000", "mips4", 4, 0, false},
    {"4kc", "mips32", 32, 1, false},       {"4kec", "mips32r2", 32, 2, false},
    {"m4k", "mips32r2", 32, 2, false},     {"24kc", "mips32r2", 32, 2, false},
    {"24kf", "mips32r2", 32, 2, false},    {"34kc", "mips32r2", 32, 2, false},
    {"74kc", "mips32r2", 32, 2, false},    {"1004kc", "mips32r2", 32, 2, false},
    {"5kc", "mips64", 64, 1, false},       {"20kc", "mips64", 64, 1, false},
    {"octeon2", "mips64r2", 64, 2, false}, {"octeon3", "mips64r5", 64, 5, false},
    {"p6600", "mips64r6", 64, 6, false},   {0},
};

const AsmAse ASM_ASES[] = {
    {"dsp", "-mdsp", "+dsp"},
    {"dspr2", "-mdspr2", "+dspr2"},
    {"dspr3", "-mdspr3", "+dspr3"},
    {"msa", "-mmsa", "+msa"},
    {"mt", "-mmt", "+mt"},
    {"eva", "-meva", "+eva"},
    {"virt", "-mvirt", "+virt"},
    {"crc", "-mcrc", "+crc"},
    {"ginv", "-mginv", "+ginv"},
    {"mips3d", "-mips3d", "+mips3d"},
    {"micromips", "-mmicromips", "+micromips"},
    {"mips16", "-mips16", "+mips16"},
    {"mcu", "-mmcu", NULL},
    {"xpa", "-mxpa", NULL},
    {"smartmips", "-msmartmips", NULL},
    // Not extensions, but chosen in the same way.
    {"xgot", "-xgot", "+xgot"},
    {"nan2008", "-mnan=2008", "+nan2008"},
    {"single-float", "-msingle-float", "+single-float"},
    {"nooddspreg", "-mno-odd-spreg", "+nooddspreg"},
    {"sym32", "-msym32", "+sym32"},
    {"trap", "--trap", "+use-tcc-in-div"},
    {0},
};

static const char *const ABI_NAMES[] = {"o32", "n32", "n64"};
static const char *const FP_NAMES[] = {"", "32", "xx", "64", "soft"};

const AsmCpu *asm_cpu_named(Str name) {
  for (const AsmCpu *cpu = ASM_CPUS; cpu->name; cpu++)
    if (str_is(name, cpu->name))
      return cpu;
  return NULL;
}

static uint32_t ase_bit(Str name) {
  for (const AsmAse *ase = ASM_ASES; ase->name; ase++)
    if (str_is(name, ase->name))
      return 1U << (ase - ASM_ASES);
  return 0;
}

bool asm_target_has(const AsmTarget *target, const char *ase) {
  return target->ases && target->ases & ase_bit(str_of(ase));
}

static int position_in(const char *const *names, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (*name && !strcmp(names[i], name))
      return (int)i;
  return -1;
}

static const char *unknown(Arena *arena, const char *what, Str word, const Names *known) {
  Suggestion suggestion = {.word = word};
  VEC_FOR (name, known)
    suggestion_offer(&suggestion, str_of(*name));
  const char *hint = suggestion.best.length
                         ? str_format(arena, " (did you mean '%.*s'?)", STR_ARG(suggestion.best))
                         : "";
  return str_format(arena, "unknown %s '%.*s'%s; choose from %s", what, STR_ARG(word), hint,
                    names_join(arena, known, ", "));
}

static const char *parse_cpu(Arena *arena, const char *name, AsmTarget *target) {
  target->cpu = asm_cpu_named(str_of(name));
  if (target->cpu)
    return NULL;
  Names known = {0};
  for (const AsmCpu *cpu = ASM_CPUS; cpu->name; cpu++)
    VEC_PUSH(arena, &known, cpu->name);
  return unknown(arena, "CPU", str_of(name), &known);
}

static const char *parse_ases(Arena *arena, Str list, AsmTarget *target) {
  while (list.length) {
    Str name = str_trim(str_cut(&list, ','));
    target->ases |= ase_bit(name);
    if (ase_bit(name))
      continue;
    Names known = {0};
    for (const AsmAse *ase = ASM_ASES; ase->name; ase++)
      VEC_PUSH(arena, &known, ase->name);
    return unknown(arena, "ASE", name, &known);
  }
  return NULL;
}

// The combinations that the ABIs rule out.
static const char *check_combination(Arena *arena, const AsmTarget *target) {
  const AsmCpu *cpu = target->cpu;
  const char *abi = ABI_NAMES[target->abi], *fp = FP_NAMES[target->fp];
  if (target->abi != ABI_O32 && !asm_cpu_is_64_bit(cpu))
    return str_format(arena, "--abi %s needs a 64-bit CPU, which %s is not", abi, cpu->name);
  if (target->abi != ABI_O32 && (target->fp == FP_32 || target->fp == FP_XX))
    return str_format(arena, "--fp %s exists only in o32, not in %s", fp, abi);
  if ((target->fp == FP_32 && cpu->release == 6) || (target->fp == FP_XX && cpu->level == 1) ||
      (target->fp == FP_64 && !asm_cpu_is_64_bit(cpu) && cpu->release < 2))
    return str_format(arena, "%s does not have --fp %s", cpu->name, fp);
  return NULL;
}

const char *asm_target_parse(Arena *arena, AsmTargetNames names, AsmTarget *target) {
  int abi = names.abi ? position_in(ABI_NAMES, COUNT_OF(ABI_NAMES), names.abi) : ABI_O32;
  if (abi < 0)
    return str_format(arena, "unknown ABI '%s'; choose from o32, n32, n64", names.abi);
  int fp = names.fp ? position_in(FP_NAMES, COUNT_OF(FP_NAMES), names.fp) : FP_DEFAULT;
  if (fp < 0)
    return str_format(arena, "unknown FP mode '%s'; choose from 32, xx, 64, soft", names.fp);
  bool big_endian = !names.endian || !strcmp(names.endian, "big");
  if (!big_endian && strcmp(names.endian, "little") != 0)
    return str_format(arena, "unknown byte order '%s'; choose from big, little", names.endian);
  if (names.pic && names.no_abicalls)
    return "--pic and --no-abicalls exclude each other";
  *target = (AsmTarget){.abi = abi, .fp = fp, .big_endian = big_endian};
  target->model = names.pic ? CODE_PIC : names.no_abicalls ? CODE_NO_ABICALLS : CODE_ABICALLS;

  const char *usual_cpu = abi == ABI_O32 ? "mips32r2" : "mips64r2";
  const char *problem = parse_cpu(arena, names.cpu ? names.cpu : usual_cpu, target);
  if (!problem && names.ase)
    problem = parse_ases(arena, str_of(names.ase), target);
  if (problem)
    return problem;
  // MSA needs 64-bit FPU registers.
  if (fp == FP_DEFAULT && abi == ABI_O32 && target->cpu->release >= 2 &&
      asm_target_has(target, "msa"))
    target->fp = FP_64;
  return check_combination(arena, target);
}

void asm_target_gas_flags(Arena *arena, const AsmTarget *target, Names *flags) {
  static const char *const ABIS[] = {"-32", "-n32", "-64"};
  static const char *const MODELS[] = {"-call_nonpic", "-KPIC", "-non_shared"};
  static const char *const FPS[] = {NULL, "-mfp32", "-mfpxx", "-mfp64", "-msoft-float"};
  const char *all[] = {str_format(arena, "-march=%s", target->cpu->name),
                       ABIS[target->abi],
                       target->big_endian ? "-EB" : "-EL",
                       MODELS[target->model],
                       FPS[target->fp],
                       "-G0",
                       "-O1",
                       "-no-pad-sections",
                       "-mno-fix-loongson3-llsc"};
  for (size_t i = 0; i < COUNT_OF(all); i++)
    if (all[i])
      VEC_PUSH(arena, flags, all[i]);
  for (size_t i = 0; target->ases >> i; i++)
    if (target->ases >> i & 1)
      VEC_PUSH(arena, flags, ASM_ASES[i].gas);
}

LlvmTarget asm_target_for_llvm(Arena *arena, const AsmTarget *target) {
  static const char *const TRIPLES[][2] = {
      {"mipsel-linux-gnu", "mips-linux-gnu"},
      {"mips64el-linux-gnuabin32", "mips64-linux-gnuabin32"},
      {"mips64el-linux-gnuabi64", "mips64-linux-gnuabi64"},
  };
  static const char *const FPS[] = {NULL, NULL, "+fpxx", "+fp64", "+soft-float"};
  const AsmCpu *cpu = target->cpu;
  Names features = {0}, lacking = {0};
  if (!cpu->in_llvm)
    VEC_PUSH(arena, &lacking, str_format(arena, "%s (it ran as %s)", cpu->name, cpu->isa));
  if (target->abi == ABI_O32 && asm_cpu_is_64_bit(cpu))
    VEC_PUSH(arena, &lacking, "o32 on a 64-bit CPU (it keeps 64-bit registers)");
  if (target->model == CODE_NO_ABICALLS)
    VEC_PUSH(arena, &features, "+noabicalls");
  if (FPS[target->fp])
    VEC_PUSH(arena, &features, FPS[target->fp]);
  if (target->fp == FP_XX || cpu->level <= 2)
    VEC_PUSH(arena, &features, "+nooddspreg");
  for (size_t i = 0; target->ases >> i; i++)
    if (target->ases >> i & 1)
      names_add(arena, ASM_ASES[i].llvm ? &features : &lacking,
                ASM_ASES[i].llvm ? ASM_ASES[i].llvm : ASM_ASES[i].name);
  return (LlvmTarget){.triple = TRIPLES[target->abi][target->big_endian],
                      .cpu = cpu->in_llvm ? cpu->name : cpu->isa,
                      .features = names_join(arena, &features, ","),
                      .pic = target->model == CODE_PIC,
                      .inexact = lacking.count ? names_join(arena, &lacking, ", ") : NULL};
}
