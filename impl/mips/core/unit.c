// The compilation unit that lets a debugger find the line table of hand-written assembly.
#include "impl/mips/core/dwarf.h"

enum { UNIT_ABBREVIATION = 1, FUNCTION_ABBREVIATION };

static void emit_bytes(Assembler *as, const uint8_t *bytes, size_t count) {
  emit_text(as, (Str){(const char *)bytes, count});
}

#define EMIT_BYTES(as, ...) \
  emit_bytes(as, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static Symbol *emit_abbreviations(Assembler *as, const Lines *lines) {
  section_visit(as, ".debug_abbrev");
  Symbol *start = symbol_here(as);
  uint8_t offset = lines->version >= 4 ? DW_FORM_sec_offset : DW_FORM_data4;
  EMIT_BYTES(as, UNIT_ABBREVIATION, DW_TAG_compile_unit, DW_CHILDREN_yes, DW_AT_stmt_list, offset);
  if (lines->sections.count > 1)
    EMIT_BYTES(as, DW_AT_ranges, offset);
  else
    EMIT_BYTES(as, DW_AT_low_pc, DW_FORM_addr, DW_AT_high_pc, DW_FORM_addr);
  EMIT_BYTES(as, DW_AT_name, DW_FORM_strp, DW_AT_comp_dir, DW_FORM_strp, DW_AT_producer,
             DW_FORM_strp, DW_AT_language, DW_FORM_data2, 0, 0);
  EMIT_BYTES(as, FUNCTION_ABBREVIATION, DW_TAG_subprogram, DW_CHILDREN_no, DW_AT_name, DW_FORM_strp,
             DW_AT_external, DW_FORM_flag, DW_AT_low_pc, DW_FORM_addr, DW_AT_high_pc, DW_FORM_addr,
             0, 0, 0);
  return start;
}

static Symbol *emit_range_list(Assembler *as, const Lines *lines) {
  section_visit(as, ".debug_rnglists");
  size_t length = dwarf_begin_length(as);
  emit_integer(as, 5, 2);
  EMIT_BYTES(as, as->format.address_size, 0, 0, 0, 0, 0); // no segments, no table of offsets
  Symbol *start = symbol_here(as);
  VEC_FOR (entry, &lines->sections) {
    EMIT_BYTES(as, DW_RLE_start_length);
    dwarf_emit_address(as, *entry, 0);
    emit_uleb128(as, (*entry)->size);
  }
  EMIT_BYTES(as, DW_RLE_end_of_list);
  dwarf_end_length(as, length);
  return start;
}

static Symbol *emit_old_ranges(Assembler *as, const Lines *lines) {
  size_t size = as->format.address_size;
  section_visit(as, ".debug_ranges");
  Symbol *start = symbol_here(as);
  emit_integer(as, UINT64_MAX, size); // the base address follows
  emit_integer(as, 0, size);
  VEC_FOR (entry, &lines->sections) {
    dwarf_emit_address(as, *entry, 0);
    dwarf_emit_address(as, *entry, (*entry)->size);
  }
  buffer_fill(&as->current->bytes, 0, 2 * size);
  return start;
}

static void emit_address_index(Assembler *as, const Lines *lines, Symbol *unit) {
  size_t size = as->format.address_size;
  section_raise_alignment(section_visit(as, ".debug_aranges"), size == 8 ? 4 : 3);
  size_t length = dwarf_begin_length(as);
  emit_integer(as, 2, 2);
  emit_value(as, (Value){unit, 0}, 4);
  EMIT_BYTES(as, (uint8_t)size, 0, 0, 0, 0, 0); // no segments, then padding
  VEC_FOR (entry, &lines->sections) {
    dwarf_emit_address(as, *entry, 0);
    emit_integer(as, (*entry)->size, size);
  }
  buffer_fill(&as->current->bytes, 0, 2 * size);
  dwarf_end_length(as, length);
}

static void emit_functions(Assembler *as) {
  VEC_FOR (entry, &as->symbols) {
    const Symbol *symbol = *entry;
    if (symbol->kind != SYMBOL_LABEL || symbol->type != STT_FUNC || !symbol->size)
      continue;
    uint64_t address = symbol_address(as, symbol);
    EMIT_BYTES(as, FUNCTION_ABBREVIATION);
    dwarf_emit_string_offset(as, ".debug_str", symbol->name);
    EMIT_BYTES(as, symbol->binding != STB_LOCAL);
    dwarf_emit_address(as, symbol->section, address);
    dwarf_emit_address(as, symbol->section,
                       address + (uint64_t)value_resolve(as, *symbol->size).addend);
  }
}

void unit_emit(Assembler *as, Symbol *line_table) {
  const Lines *lines = as->core->lines;
  Section *info = section_visit(as, ".debug_info");
  Symbol *unit = symbol_here(as), *ranges = NULL;
  Value abbreviations = {emit_abbreviations(as, lines), 0};
  emit_address_index(as, lines, unit);
  if (lines->sections.count > 1)
    ranges = lines->version >= 5 ? emit_range_list(as, lines) : emit_old_ranges(as, lines);

  as->current = &info->first;
  size_t length = dwarf_begin_length(as);
  emit_integer(as, (uint64_t)lines->version, 2);
  if (lines->version >= 5)
    EMIT_BYTES(as, DW_UT_compile, as->format.address_size);
  emit_value(as, abbreviations, 4);
  if (lines->version < 5)
    EMIT_BYTES(as, as->format.address_size);
  EMIT_BYTES(as, UNIT_ABBREVIATION);
  emit_value(as, (Value){line_table, 0}, 4);
  if (ranges) {
    emit_value(as, (Value){ranges, 0}, 4);
  } else {
    dwarf_emit_address(as, lines->sections.items[0], 0);
    dwarf_emit_address(as, lines->sections.items[0], lines->sections.items[0]->size);
  }
  const char *path = lines->files.items[lines->files.count > 1].path;
  dwarf_emit_string_offset(as, ".debug_str", dwarf_mapped_path(as, path));
  dwarf_emit_string_offset(as, ".debug_str", dwarf_mapped_path(as, dwarf_working_folder(as)));
  dwarf_emit_string_offset(as, ".debug_str", "difftest-as");
  emit_integer(as, DW_LANG_Mips_Assembler, 2);
  emit_functions(as);
  EMIT_BYTES(as, 0);
  dwarf_end_length(as, length);
}
