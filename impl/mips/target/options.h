// What the command line chooses, and the reader of GNU as's MIPS flags.
#pragma once

#include "impl/mips/assembler.h"

typedef enum { MIPS_ABI_O32, MIPS_ABI_N32, MIPS_ABI_N64, MIPS_ABI_O64, MIPS_ABI_EABI } MipsAbi;

// The features of a whole object, as flags and `.module` ask for them.
typedef struct MipsModule {
  uint64_t cpu;      // the CPU's features, with its usual ASEs
  uint64_t decided;  // the ASEs and modes that were turned on or off by name
  uint64_t features; // those of them that are on
  bool symbols_32;   // -msym32
} MipsModule;

typedef enum { MIPS_NAN_DEFAULT, MIPS_NAN_LEGACY, MIPS_NAN_2008 } MipsNan;

// Filled by mips_options_parse(). It can serve any number of assemblies, as long as it stays where
// it is: assemble(&options.assembler, ...).
typedef struct MipsOptions {
  AssemblerOptions assembler;
  Names inputs;       // "-" is standard input
  const char *output; // -o
  bool wants_help, wants_version, wants_mnemonics, verbose;

  MipsAbi abi;
  MipsModule module;
  uint64_t features, predicates; // the MipsMode that `module` gives, worked out once
  MipsNan nan;
  bool big_endian;
  bool pic, abicalls;
  bool shared;               // cleared by -mno-shared
  bool large_got;            // -xgot
  uint64_t small_data_limit; // -G
  int optimization;          // 0 keeps every nop that might be needed; 2 fills delay slots
  bool traps;                // --trap: arithmetic macros check with traps, not with `break`
  bool relax_branches;
  bool ignore_branch_isa;
  bool construct_floats;
  bool procedure_records; // .pdr
  bool fix_24k, fix_cn63xxp1;
} MipsOptions;

// Reads arguments as GNU as takes them, without the program's name. The result points into them
// and into the arena. Returns NULL, or what is wrong with them.
const char *mips_options_parse(MipsOptions *options, Arena *arena, const char *const *arguments,
                               size_t count);
