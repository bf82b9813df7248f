// Reads GNU as's command line for MIPS. As there, a long option may have one dash or two.
#include "impl/mips/target/options.h"

#include <errno.h>
#include <stdlib.h>

#include "impl/mips/target/module.h"

#define F MIPS_FEATURE

typedef struct Reader {
  MipsOptions *options;
  Arena *arena;
  const char *const *next, *const *end;
  const char *problem;
  MipsFeatures isa; // from -mipsN, which -march must agree with
  bool small_data_given;
} Reader;

typedef struct Switch {
  const char *name;
  size_t field;
  bool value;
} Switch;

#define SETS(name, field) {name, offsetof(MipsOptions, field), true}
#define CLEARS(name, field) {name, offsetof(MipsOptions, field), false}
#define M_PAIR(name, field) SETS("m" name, field), CLEARS("mno-" name, field)

static const Switch SWITCHES[] = {
    SETS("EB", big_endian),
    CLEARS("EL", big_endian),
    SETS("xgot", large_got),
    SETS("trap", traps),
    SETS("no-break", traps),
    CLEARS("break", traps),
    CLEARS("no-trap", traps),
    SETS("relax-branch", relax_branches),
    CLEARS("no-relax-branch", relax_branches),
    SETS("construct-floats", construct_floats),
    CLEARS("no-construct-floats", construct_floats),
    M_PAIR("shared", shared),
    M_PAIR("sym32", module.symbols_32),
    M_PAIR("pdr", procedure_records),
    M_PAIR("ignore-branch-isa", ignore_branch_isa),
    M_PAIR("fix-24k", fix_24k),

    M_PAIR("fix-cn63xxp1", fix_cn63xxp1),
    SETS("no-pad-sections", assembler.no_pad_sections),
    SETS("L", assembler.keep_locals),
    SETS("keep-locals", assembler.keep_locals),
    SETS("strip-local-absolute", assembler.strip_local_constants),
    SETS("Z", assembler.keep_going),
    SETS("W", assembler.no_warnings),
    SETS("no-warn", assembler.no_warnings),
    CLEARS("warn", assembler.no_warnings),
    SETS("fatal-warnings", assembler.fatal_warnings),
    SETS("alternate", assembler.alternate_macros),
    SETS("execstack", assembler.executable_stack),
    SETS("noexecstack", assembler.no_executable_stack),
    SETS("g", assembler.debug_source),
    SETS("gen-debug", assembler.debug_source),
    SETS("help", wants_help),
    SETS("version", wants_version),
    SETS("list-mnemonics", wants_mnemonics),
    SETS("v", verbose),
};

static const struct {
  const char *name;
  FeatureChange change;
} MODES[] = {
    {"mgp32", {F(Gp64), 0}},
    {"mgp64", {F(Gp64), F(Gp64)}},
    {"mfp32", {MIPS_FPR_WIDTHS, 0}},
    {"mfpxx", {MIPS_FPR_WIDTHS, F(Fpxx)}},
    {"mfp64", {MIPS_FPR_WIDTHS, F(Fp64)}},
    {"mhard-float", {F(SoftFloat), 0}},
    {"msoft-float", {F(SoftFloat), F(SoftFloat)}},
    {"mdouble-float", {F(SingleFloat), 0}},
    {"msingle-float", {F(SingleFloat), F(SingleFloat)}},
    {"modd-spreg", {F(NoOddSpreg), 0}},
    {"mno-odd-spreg", {F(NoOddSpreg), F(NoOddSpreg)}},
    {"mno-insn32", {F(Insn32), 0}},
    {"minsn32", {F(Insn32), F(Insn32)}},
    {"no-mips3d", {F(Mips3d), 0}},
    {"mips3d", {F(Mips3d), F(Mips3d)}},
};

// These ask for what is done anyway, or turn off what we never do.
static const char *const WITHOUT_EFFECT[] = {
    "no-mdebug",
    "no-mips16",
    "mno-mips16e2",
    "no-mdmx",
    "no-m3900",
    "no-m4010",
    "no-m4100",
    "no-m4650",
    "no-fix-7000",
    "mno-loongson-mmi",
    "mno-loongson-cam",
    "mno-loongson-ext",
    "mno-loongson-ext2",
    "traditional-format",
    "nocompress-debug-sections",
    "compress-debug-sections=none",
    "reduce-memory-overheads",
    "size-check=error",
    "elf-stt-common=no",
    "generate-missing-build-notes=no",
    "multibyte-handling=allow",
    "gdwarf-cie-version=1",
    "f",
    "w",
    "D",
    "X",
    "nocpp",
    "g0",
    "g1",
    "g2",
    "g3",
};

static const char *const UNSUPPORTED[] = {
    "mmips16e2",
    "mdmx",
    "mloongson-",
    "mfix",
    "mvxworks-pic",
    "mdebug",
    "m3900",
    "m4010",
    "m4100",
    "m4650",
    "gstabs",
    "compress-debug-sections",
    "size-check",
    "elf-stt-common",
    "generate-missing-build-notes",
    "multibyte-handling",
    "gdwarf-cie-version",
    "gdwarf-sections",
    "sectname-subst",
    "statistics",
    "listing-",
    "MD",
    "mri",
};

// Matches `-name VALUE`, `-name=VALUE` and, for a name of one letter, `-nVALUE`.
static const char *option_value(Reader *reader, Str option, const char *name) {
  if (!str_consume(&option, str_of(name)))
    return NULL;
  if (option.length)
    return !name[1] ? option.data : option.data[0] == '=' ? option.data + 1 : NULL;
  if (reader->next != reader->end)
    return *reader->next++;
  reader->problem = str_format(reader->arena, "-%s needs a value", name);
  return "";
}

static bool read_switch(Reader *reader, Str option) {
  MipsOptions *options = reader->options;
  for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
    if (str_is(option, SWITCHES[i].name)) {
      *(bool *)((char *)options + SWITCHES[i].field) = SWITCHES[i].value;
      return true;
    }
  for (size_t i = 0; i < COUNT_OF(MODES); i++)
    if (str_is(option, MODES[i].name)) {
      module_change(&options->module, MODES[i].change);
      return true;
    }
  for (size_t i = 0; i < COUNT_OF(WITHOUT_EFFECT); i++)
    if (str_is(option, WITHOUT_EFFECT[i]))
      return true;
  if (!str_consume(&option, STR("m")))
    return false;
  bool on = !str_consume(&option, STR("no-"));
  FeatureChange change = ase_change(option, on);
  module_change(&options->module, change);
  return change.mask || (!on && str_starts_with(option, STR("fix")));
}

static void choose_abi(Reader *reader, const char *name) {
  static const char *const NAMES[] = {"32", "n32", "64", "o64", "eabi"};
  for (size_t abi = 0; abi < COUNT_OF(NAMES); abi++)
    if (!strcmp(name, NAMES[abi])) {
      reader->options->abi = (MipsAbi)abi;
      return;
    }
  if (!reader->problem)
    reader->problem =
        str_format(reader->arena, "unknown ABI '%s': use 32, n32, 64, o64 or eabi", name);
}

static void choose_small_data(Reader *reader, const char *number) {
  char *end;
  errno = 0;
  reader->options->small_data_limit = strtoull(number, &end, 0);
  reader->small_data_given = true;
  if (*end || errno || *number == '-')
    reader->problem = str_format(reader->arena, "-G needs a size in bytes, not '%s'", number);
}

static bool read_target_option(Reader *reader, Str option) {
  MipsOptions *options = reader->options;
  const char *value;
  if (str_is(option, "32") || str_is(option, "n32") || str_is(option, "64")) {
    choose_abi(reader, option.data);
  } else if ((value = option_value(reader, option, "mabi"))) {
    choose_abi(reader, value);
  } else if ((value = option_value(reader, option, "march"))) {
    bool from_abi = !strcmp(value, "from-abi") || reader->problem;
    options->module.cpu = from_abi ? 0 : cpu_named(reader->arena, str_of(value), &reader->problem);
  } else if (option_value(reader, option, "mtune") || option_value(reader, option, "hash-size")) {
    // Tuning changes no bytes.
  } else if (str_is(option, "mips16")) {
    reader->problem = "MIPS16 is not supported";
  } else if (str_starts_with(option, STR("mips")) && mips_cpu_features(option)) {
    reader->isa = mips_cpu_features(option);
  } else if (str_is(option, "KPIC") || str_is(option, "call_shared")) {
    options->pic = options->abicalls = true;
  } else if (str_is(option, "call_nonpic") || str_is(option, "non_shared")) {
    options->pic = false;
    options->abicalls = option.data[0] == 'c';
  } else if (str_is(option, "mnan=2008") || str_is(option, "mnan=legacy")) {
    options->nan = str_ends_with(option, STR("2008")) ? MIPS_NAN_2008 : MIPS_NAN_LEGACY;
  } else if ((value = option_value(reader, option, "G"))) {
    choose_small_data(reader, value);
  } else if (option.data[0] == 'O' && option.length <= 2) {
    options->optimization = option.data[1] == '0' ? 0 : option.data[1] > '1' ? 2 : 1;
  } else {
    return false;
  }
  return true;
}

static bool read_general_option(Reader *reader, Str option) {
  AssemblerOptions *general = &reader->options->assembler;
  const char *value;
  if ((value = option_value(reader, option, "defsym"))) {
    VEC_PUSH(reader->arena, &general->definitions, value);
  } else if ((value = option_value(reader, option, "debug-prefix-map"))) {
    VEC_PUSH(reader->arena, &general->prefix_maps, value);
  } else if ((value = option_value(reader, option, "I"))) {
    VEC_PUSH(reader->arena, &general->include_folders, value);
  } else if ((value = option_value(reader, option, "o"))) {
    reader->options->output = value;
  } else if (str_consume(&option, STR("gdwarf"))) {
    str_consume(&option, STR("-"));
    if (option.length != 1 || option.data[0] < '2' || option.data[0] > '5')
      return false;
    general->dwarf_version = option.data[0] - '0';
    general->debug_source = true;
  } else {
    return false;
  }
  return true;
}

static void read_option(Reader *reader, const char *argument) {
  Str option = str_of(argument + (argument[1] == '-' ? 2 : 1));
  if (read_switch(reader, option) || read_target_option(reader, option) ||
      read_general_option(reader, option))
    return;
  reader->problem = str_format(reader->arena, "unknown option '%s'", argument);
  for (size_t i = 0; i < COUNT_OF(UNSUPPORTED); i++)
    if (str_starts_with(option, str_of(UNSUPPORTED[i])))
      reader->problem = str_format(reader->arena, "the option '%s' is not supported", argument);
}

static const char *complete(const Reader *reader) {
  MipsOptions *options = reader->options;
  MipsModule *module = &options->module;
  MipsFeatures levels = mips_features_implied(F(Mips64r6));
  if (module->cpu && reader->isa && (module->cpu ^ reader->isa) & levels)
    return "-march and -mips name different ISAs";
  if (!module->cpu)
    module->cpu = reader->isa;
  if (!module->cpu) {
    bool wide =
        options->abi == MIPS_ABI_EABI ? module->features & F(Gp64) : options->abi != MIPS_ABI_O32;
    module->cpu = mips_cpu_features(wide ? STR("mips3") : STR("mips1"));
  }
  MipsMode mode = mips_mode(module_features(module, options->abi), false);
  options->features = mode.features;
  options->predicates = mode.predicates;
  if (options->abicalls) {
    if (reader->small_data_given && options->small_data_limit)
      return "small data (-G) cannot go with -KPIC or -call_nonpic";
    options->small_data_limit = 0;
  }
  return NULL;
}

const char *mips_options_parse(MipsOptions *options, Arena *arena, const char *const *arguments,
                               size_t count) {
  *options = (MipsOptions){
      .assembler.target = options,
      .output = "a.out",
      .big_endian = true,
      .shared = true,
      .small_data_limit = 8,
      .optimization = 2,
      .construct_floats = true,
      .procedure_records = true,
  };
  Reader reader = {.options = options, .arena = arena, .next = arguments, .end = arguments + count};
  while (reader.next != reader.end && !reader.problem) {
    const char *argument = *reader.next++;
    if (!strcmp(argument, "--"))
      VEC_PUSH(arena, &options->inputs, "-");
    else if (argument[0] != '-' || !argument[1])
      VEC_PUSH(arena, &options->inputs, argument);
    else
      read_option(&reader, argument);
  }
  return reader.problem ? reader.problem : complete(&reader);
}
