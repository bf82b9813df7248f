// Writes .debug_line, in DWARF 2 to 5, and gives each view its number.
#include "impl/mips/core/dwarf.h"

enum { LINE_BASE = -5, LINE_RANGE = 14 };

// The registers of the machine that reads the table.
typedef struct Machine {
  Row row;
  uint64_t address;
  bool started;
  unsigned opcode_base;
} Machine;

static void emit_byte(Assembler *as, unsigned byte) {
  emit_integer(as, byte, 1);
}

static void emit_operation(Assembler *as, unsigned opcode, uint64_t operand) {
  emit_byte(as, opcode);
  emit_uleb128(as, operand);
}

static void emit_extended(Assembler *as, unsigned opcode, size_t operand_size) {
  emit_operation(as, 0, operand_size + 1);
  emit_byte(as, opcode);
}

// What DW_LNS_const_add_pc adds.
static uint64_t longest_special_step(const Machine *machine) {
  return (255 - machine->opcode_base) / LINE_RANGE;
}

// Moves the address and the line on, and appends a row.
static void advance(Assembler *as, const Machine *machine, int64_t lines, uint64_t bytes) {
  bool far = lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE;
  if (far) {
    emit_byte(as, DW_LNS_advance_line);
    emit_sleb128(as, lines);
    lines = 0;
  }
  unsigned special = (unsigned)(lines - LINE_BASE) + machine->opcode_base;
  uint64_t reach = (255 - special) / LINE_RANGE, step = longest_special_step(machine);
  if (!lines && !bytes) {
    emit_byte(as, DW_LNS_copy);
  } else if (bytes <= reach) {
    emit_byte(as, special + (unsigned)bytes * LINE_RANGE);
  } else if (bytes >= step && bytes - step <= reach) {
    emit_byte(as, DW_LNS_const_add_pc);
    emit_byte(as, special + (unsigned)(bytes - step) * LINE_RANGE);
  } else {
    emit_operation(as, DW_LNS_advance_pc, bytes);
    emit_byte(as, far ? DW_LNS_copy : special);
  }
}

// Whether only padding or a variant parts two places. GNU as assumes that it may be empty.
static bool may_coincide(const Assembler *as, Place earlier, Place later) {
  return earlier.offset >= fragment_at(as, earlier.fragment)->end &&
         later.offset == fragment_at(as, later.fragment)->start;
}

static void emit_row(Assembler *as, Machine *machine, Section *section, const Row *row) {
  const Row *last = &machine->row;
  if (row->file != last->file)
    emit_operation(as, DW_LNS_set_file, row->file);
  if (row->column != last->column)
    emit_operation(as, DW_LNS_set_column, row->column);
  if (row->discriminator) {
    uint8_t bytes[LEB128_LONGEST];
    emit_extended(as, DW_LNE_set_discriminator, leb128_encode(bytes, row->discriminator, false, 1));
    emit_uleb128(as, row->discriminator);
  }
  if (row->isa != last->isa)
    emit_operation(as, DW_LNS_set_isa, row->isa);
  if ((row->flags ^ last->flags) & ROW_STATEMENT)
    emit_byte(as, DW_LNS_negate_stmt);
  if (row->flags & ROW_BASIC_BLOCK)
    emit_byte(as, DW_LNS_set_basic_block);
  if (row->flags & ROW_PROLOGUE_END)
    emit_byte(as, DW_LNS_set_prologue_end);
  if (row->flags & ROW_EPILOGUE_BEGIN)
    emit_byte(as, DW_LNS_set_epilogue_begin);
  uint64_t address = place_address(as, row->place);
  // Setting the address is the only way to start the views again without moving.
  if (!machine->started || address < machine->address ||
      (row->flags & ROW_RESETS_VIEW &&
       (address == machine->address || may_coincide(as, last->place, row->place)))) {
    emit_extended(as, DW_LNE_set_address, as->format.address_size);
    dwarf_emit_address(as, section, address);
    machine->address = address;
  }
  advance(as, machine, (int64_t)row->line - last->line, address - machine->address);
  *machine = (Machine){*row, address, true, machine->opcode_base};
}

static void emit_sequence(Assembler *as, Section *section, unsigned opcode_base) {
  Machine machine = {.row = {.file = 1, .line = 1, .flags = ROW_STATEMENT},
                     .opcode_base = opcode_base};
  for (const Subsection *subsection = section->lowest; subsection; subsection = subsection->next)
    for (size_t i = 0; subsection->rows && i < subsection->rows->rows.count; i++)
      if (subsection->rows->rows.items[i].line)
        emit_row(as, &machine, section, &subsection->rows->rows.items[i]);
  if (!machine.started)
    return;
  uint64_t rest = section->size > machine.address ? section->size - machine.address : 0;
  if (rest == longest_special_step(&machine))
    emit_byte(as, DW_LNS_const_add_pc);
  else if (rest)
    emit_operation(as, DW_LNS_advance_pc, rest);
  emit_extended(as, DW_LNE_end_sequence, 0);
}

static void number_views(Assembler *as, const Section *section) {
  uint64_t last = UINT64_MAX;
  int64_t view = 0;
  for (const Subsection *subsection = section->lowest; subsection; subsection = subsection->next) {
    if (!subsection->rows)
      continue;
    VEC_FOR (row, &subsection->rows->rows) {
      uint64_t address = place_address(as, row->place) - (uint64_t)row->shift;
      view = address != last || row->flags & ROW_RESETS_VIEW ? 0 : view + 1;
      last = address;
      if (view && row->flags & ROW_EXPECTS_VIEW_ZERO)
        report(as, SEVERITY_ERROR, row->location, "this is view %lld at its address, not 0",
               (long long)view);
      if (row->view)
        symbol_bind(as, row->view, constant(view));
    }
  }
}

static void emit_old_file_table(Assembler *as, const Lines *lines) {
  for (size_t i = 1; i < lines->folders.count; i++)
    emit_string(as, dwarf_mapped_path(as, lines->folders.items[i]));
  emit_byte(as, 0);
  for (size_t i = 1; i < lines->files.count; i++) {
    emit_string(as, lines->files.items[i].name);
    emit_uleb128(as, lines->files.items[i].folder);
    emit_integer(as, 0, 2); // no time, no size
  }
  emit_byte(as, 0);
}

static void emit_file_table(Assembler *as, Lines *lines) {
  emit_byte(as, 1);
  emit_operation(as, DW_LNCT_path, DW_FORM_line_strp);
  emit_uleb128(as, lines->folders.count);
  VEC_FOR (folder, &lines->folders)
    dwarf_emit_string_offset(as, ".debug_line_str",
                             dwarf_mapped_path(as, *folder ? *folder : dwarf_working_folder(as)));
  if (lines->files.count && !lines->files.items[0].name)
    lines->files.items[0] = lines->files.items[1];
  bool checksums = false;
  VEC_FOR (file, &lines->files)
    checksums |= file->has_checksum;
  emit_byte(as, 2 + checksums);
  emit_operation(as, DW_LNCT_path, DW_FORM_line_strp);
  emit_operation(as, DW_LNCT_directory_index, DW_FORM_udata);
  if (checksums)
    emit_operation(as, DW_LNCT_MD5, DW_FORM_data16);
  emit_uleb128(as, lines->files.count);
  VEC_FOR (file, &lines->files) {
    dwarf_emit_string_offset(as, ".debug_line_str", file->name);
    emit_uleb128(as, file->folder);
    if (checksums)
      emit_text(as, (Str){(const char *)file->checksum, sizeof file->checksum});
  }
}

static void emit_table(Assembler *as, Lines *lines) {
  static const uint8_t OPERAND_COUNTS[] = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};
  unsigned opcode_base = 1 + COUNT_OF(OPERAND_COUNTS);
  size_t table = dwarf_begin_length(as);
  emit_integer(as, lines->version < 3 ? 3 : (uint64_t)lines->version, 2); // for the opcodes of 3
  if (lines->version >= 5) {
    emit_byte(as, as->format.address_size);
    emit_byte(as, 0); // no segments
  }
  size_t header = dwarf_begin_length(as);
  emit_byte(as, 1); // addresses count bytes
  if (lines->version >= 4)
    emit_byte(as, 1); // one operation in an instruction
  emit_byte(as, 1);   // rows start as statements
  emit_byte(as, (uint8_t)LINE_BASE);
  emit_byte(as, LINE_RANGE);
  emit_byte(as, opcode_base);
  emit_text(as, (Str){(const char *)OPERAND_COUNTS, sizeof OPERAND_COUNTS});
  if (lines->version >= 5)
    emit_file_table(as, lines);
  else
    emit_old_file_table(as, lines);
  dwarf_end_length(as, header);
  VEC_FOR (section, &lines->sections)
    emit_sequence(as, *section, opcode_base);
  dwarf_end_length(as, table);
}

static bool has_contents(Assembler *as, Str name) {
  const Section *section = section_find(as, name);
  return section && section->size;
}

static bool files_are_complete(Assembler *as, const Lines *lines) {
  for (size_t i = 1; i < lines->files.count; i++)
    if (!lines->files.items[i].name) {
      report(as, SEVERITY_ERROR, 0, "no '.file' has the number %zu, though higher ones are used",
             i);
      return false;
    }
  return true;
}

void lines_emit(Assembler *as) {
  Lines *lines = as->core->lines;
  if (!lines)
    return;
  size_t kept = 0;
  VEC_FOR (entry, &lines->sections) {
    number_views(as, *entry);
    if ((*entry)->flags & SHF_EXECINSTR && (*entry)->type != SHT_NOBITS)
      lines->sections.items[kept++] = *entry;
    else
      report(as, SEVERITY_WARNING, (*entry)->symbol->location,
             "'%s' is not code, so its line numbers are left out", (*entry)->name);
  }
  lines->sections.count = kept;
  bool has_unit = has_contents(as, STR(".debug_info"));
  if (has_contents(as, STR(".debug_line"))) {
    if (kept && !lines->from_source)
      report(as, SEVERITY_ERROR, 0,
             "the source has both '.loc' lines and a .debug_line of its own");
    return;
  }
  if ((!kept && !has_unit) || !files_are_complete(as, lines))
    return;
  section_visit(as, ".debug_line");
  Symbol *start = symbol_here(as);
  emit_table(as, lines);
  if (!has_unit)
    unit_emit(as, start);
}
