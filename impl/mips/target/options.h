// What the command line chooses, and the reader of GNU as's MIPS flags.
#pragma once

#include "impl/support/str.h"

typedef enum { MIPS_ABI_O32, MIPS_ABI_N32, MIPS_ABI_N64, MIPS_ABI_O64, MIPS_ABI_EABI } MipsAbi;

// Filled by mips_options_parse(). It can serve any number of assemblies. More fields will follow.
typedef struct MipsOptions {
  MipsAbi abi;
  bool big_endian;

  // What any assembler takes.
  Names inputs;          // "-" is standard input
  const char *output;    // -o
  Names include_folders; // -I
  Names definitions;     // --defsym NAME=VALUE
  bool pad_sections;     // cleared by -no-pad-sections
  bool keep_locals;      // -L
  bool keep_going;       // -Z: an object in spite of errors
  bool no_warnings;      // -W
  bool fatal_warnings;   // --fatal-warnings
  bool executable_stack, no_executable_stack;
  bool debug_source;     // -g, --gdwarf-N: describe the assembly source if it has no .file N
  uint8_t dwarf_version; // --gdwarf-N; 0 if not given
} MipsOptions;

// Reads arguments as GNU as takes them, without the program's name. The result points into them
// and into the arena. Returns NULL, or what is wrong with them.
const char *mips_options_parse(MipsOptions *options, Arena *arena, const char *const *arguments,
                               size_t count);
