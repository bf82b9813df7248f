// The MIPS assembler as a library: text and options in, an ELF object and diagnostics out.
#pragma once

#include "impl/support/diagnostic.h"

typedef struct MipsOptions MipsOptions;

// Apart from `target`, zero is GNU as's default for each.
typedef struct AssemblerOptions {
  const MipsOptions *target;
  Names include_folders;      // -I
  Names definitions;          // --defsym NAME=VALUE
  Names prefix_maps;          // --debug-prefix-map OLD=NEW
  const char *folder;         // the working folder, for debugging information
  int dwarf_version;          // --gdwarf-N
  bool debug_source;          // -g: describe the assembly source itself, unless it has `.loc` lines
  bool keep_locals;           // -L
  bool strip_local_constants; // --strip-local-absolute
  bool no_pad_sections;       // -no-pad-sections
  bool alternate_macros;      // --alternate
  bool executable_stack, no_executable_stack;
  bool no_warnings, fatal_warnings;
  bool keep_going;     // -Z: make an object even after errors
  bool physical_lines; // messages ignore a preprocessor's line markers
  bool show_operands;  // a note for each instruction: see show_operands.h
  size_t work_limit;   // lowers the limits on expansion, output and messages; 0 for the usual

  // Told of each megabyte or so of source that has been read, so that a caller who mapped the file
  // can let its pages go. The text must stay readable.
  void (*text_consumed)(Str text);
} AssemblerOptions;

typedef struct AssemblerResult {
  bool accepted; // no errors
  bool gave_up;  // at a limit, or at `.abort`
  StrVec parts;  // the object, in pieces; none after an error, unless `keep_going`
} AssemblerResult;

// Assembles the sources already in `diagnostics->sources`, in order, as one program. Everything is
// allocated in that set's arena. Every bad statement is reported, not only the first.
AssemblerResult assemble(const AssemblerOptions *options, Diagnostics *diagnostics);

// The object in one piece, aligned for reading in place.
Str assembler_object(Arena *arena, const AssemblerResult *result);
