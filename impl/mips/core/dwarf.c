#include "impl/mips/core/dwarf.h"

const char *dwarf_working_folder(const Assembler *as) {
  return as->options->folder ? as->options->folder : ".";
}

const char *dwarf_mapped_path(Assembler *as, const char *path) {
  const Names *maps = &as->options->prefix_maps;
  for (size_t i = maps->count; i-- > 0;) {
    Str replacement = str_of(maps->items[i]), rest = str_of(path);
    if (str_consume(&rest, str_cut(&replacement, '=')))
      return str_format(as->arena, "%.*s%.*s", STR_ARG(replacement), STR_ARG(rest));
  }
  return path;
}

size_t dwarf_begin_length(Assembler *as) {
  emit_integer(as, 0, 4);
  return as->current->bytes.count;
}

void dwarf_end_length(Assembler *as, size_t mark) {
  Buffer *bytes = &as->current->bytes;
  store_integer((uint8_t *)bytes->items + mark - 4, bytes->count - mark, 4, as->format.big_endian);
}

void dwarf_emit_address(Assembler *as, Section *section, uint64_t offset) {
  emit_value(as, (Value){section->symbol, (int64_t)offset}, as->format.address_size);
}

void dwarf_emit_string_offset(Assembler *as, const char *section_name, const char *text) {
  Subsection *current = as->current;
  Section *strings = section_visit(as, section_name);
  strings->flags |= SHF_MERGE | SHF_STRINGS;
  strings->entry_size = 1;
  Symbol *start = symbol_here(as);
  emit_string(as, text);
  as->current = current;
  emit_value(as, (Value){start, 0}, 4);
}
