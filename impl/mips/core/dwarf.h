// What the writers of DWARF tables share. They run after the code has its addresses.
#pragma once

#include <dwarf.h>

#include "impl/mips/core/state.h"

enum {
  ROW_STATEMENT = 1 << 0,
  ROW_BASIC_BLOCK = 1 << 1,
  ROW_PROLOGUE_END = 1 << 2,
  ROW_EPILOGUE_BEGIN = 1 << 3,
  ROW_RESETS_VIEW = 1 << 4, // `view -0`
  ROW_EXPECTS_VIEW_ZERO = 1 << 5,
};

typedef struct Row {
  Symbol *view; // counts the rows before it at the same address
  Place place;
  uint32_t file, line, column, discriminator;
  Location location;
  uint8_t isa, flags;
  int8_t shift; // how far the target has moved it; views count as if it had not
} Row;

typedef struct LineRows {
  VEC(Row) rows;
} LineRows;

typedef struct SourceFile {
  const char *name; // NULL for a number that is not in use
  const char *path;
  uint32_t folder;
  bool has_checksum;
  uint8_t checksum[16];
} SourceFile;

typedef struct Lines {
  int version;
  VEC(SourceFile) files;
  Names folders; // the first is the compilation's, and may be NULL
  Map folder_numbers, file_numbers;
  VEC(Section *) sections; // those with rows
  Row row;                 // as the last `.loc` left it
  bool row_waits;          // for an instruction
  bool from_source;        // rows are made for the assembly source itself
  bool marks_labels;
} Lines;

// The working folder, or "." if the caller gave none.
const char *dwarf_working_folder(const Assembler *as);
// Applies --debug-prefix-map.
const char *dwarf_mapped_path(Assembler *as, const char *path);

// A length of four bytes, filled in by dwarf_end_length() with the size of what came between.
size_t dwarf_begin_length(Assembler *as);
void dwarf_end_length(Assembler *as, size_t mark);
void dwarf_emit_address(Assembler *as, Section *section, uint64_t offset);
// Adds a string to the named section, and its offset to the current one.
void dwarf_emit_string_offset(Assembler *as, const char *section_name, const char *text);

// A compilation unit for a line table that the source gave none.
void unit_emit(Assembler *as, Symbol *line_table);
