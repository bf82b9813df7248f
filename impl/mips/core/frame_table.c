// Writes .eh_frame and .debug_frame.
#include "impl/mips/core/frames.h"

typedef struct Table {
  bool is_eh;
  uint8_t encoding;   // of a procedure's address
  Map common_entries; // what a CIE says -> the label at its start
  Buffer key;
} Table;

void frames_emit_pointer(Assembler *as, EncodedPointer pointer) {
  if (pointer.encoding != DW_EH_PE_omit && pointer.encoding & DW_EH_PE_pcrel)
    pointer.value = value_subtract(as, pointer.value, (Value){symbol_here(as), 0});
  emit_value(as, pointer.value, encoded_pointer_size(as, pointer.encoding));
}

static void emit_instructions(Assembler *as, const Procedure *procedure, size_t from, size_t to) {
  emit_text(as, str_slice(buffer_str(&procedure->bytes), from, to));
}

static void end_entry(Assembler *as, size_t length, size_t alignment) {
  Buffer *bytes = &as->current->bytes;
  buffer_fill(bytes, DW_CFA_nop, -place_address(as, place_here(as)) & (alignment - 1));
  dwarf_end_length(as, length);
}

static void emit_augmentation(Assembler *as, const Table *table, const Procedure *procedure) {
  bool personality = procedure->personality.encoding != DW_EH_PE_omit;
  bool data_area = procedure->data_area.encoding != DW_EH_PE_omit;
  size_t personality_size = 1 + encoded_pointer_size(as, procedure->personality.encoding);
  emit_uleb128(as, 1 + data_area + (personality ? personality_size : 0));
  if (personality) {
    emit_integer(as, procedure->personality.encoding, 1);
    frames_emit_pointer(as, procedure->personality);
  }
  if (data_area)
    emit_integer(as, procedure->data_area.encoding, 1);
  emit_integer(as, table->encoding, 1);
}

static void emit_common_entry(Assembler *as, const Table *table, const Procedure *procedure) {
  size_t length = dwarf_begin_length(as);
  emit_integer(as, table->is_eh ? 0 : UINT32_MAX, 4);
  emit_integer(as, 1, 1); // version
  if (table->is_eh) {
    emit_text(as, procedure->personality.encoding != DW_EH_PE_omit ? STR("zP") : STR("z"));
    emit_text(as, procedure->data_area.encoding != DW_EH_PE_omit ? STR("LR") : STR("R"));
  }
  emit_string(as, procedure->is_signal_frame ? "S" : "");
  emit_uleb128(as, 1); // advances count bytes
  emit_sleb128(as, as->format.data_alignment);
  emit_integer(as, procedure->return_column, 1);
  if (table->is_eh)
    emit_augmentation(as, table, procedure);
  emit_instructions(as, procedure, 0, procedure->shared);
  end_entry(as, length, table->is_eh ? 4 : as->format.address_size);
}

static Symbol *common_entry(Assembler *as, Table *table, const Procedure *procedure) {
  uint64_t fields[7] = {procedure->return_column, procedure->is_signal_frame};
  if (table->is_eh) {
    fields[6] = (uintptr_t)as->current;
    fields[2] = procedure->data_area.encoding;
    fields[3] = procedure->personality.encoding;
    fields[4] = (uintptr_t)procedure->personality.value.symbol;
    fields[5] = (uint64_t)procedure->personality.value.addend;
  }
  table->key.count = 0;
  buffer_add_bytes(&table->key, fields, sizeof fields);
  buffer_add_bytes(&table->key, procedure->bytes.items, procedure->shared);
  Symbol *start = map_get(&table->common_entries, buffer_str(&table->key));
  if (!start) {
    start = symbol_here(as);
    map_put(as->arena, &table->common_entries, buffer_str(&table->key), start);
    table->key = (Buffer){.arena = as->arena};
    emit_common_entry(as, table, procedure);
  }
  return start;
}

static void emit_advance(Assembler *as, uint64_t distance) {
  uint8_t bytes[ADVANCE_LONGEST];
  emit_text(as, (Str){(const char *)bytes, advance_encode(bytes, distance, as->format.big_endian)});
}

static void emit_own_instructions(Assembler *as, const Procedure *procedure) {
  uint64_t address = place_address(as, procedure->start);
  size_t done = procedure->shared;
  VEC_FOR (mark, &procedure->marks) {
    emit_instructions(as, procedure, done, mark->offset);
    done = mark->offset;
    if (mark->kind == MARK_ADVANCE) {
      uint64_t next = place_address(as, mark->place);
      emit_advance(as, next - address);
      address = next;
    } else if (mark->kind == MARK_VALUE) {
      frames_emit_pointer(as, *mark->pointer);
    } else if (is_undefined(mark->pointer->value.symbol)) {
      symbol_place_here(as, mark->pointer->value.symbol);
    }
  }
  emit_instructions(as, procedure, done, procedure->bytes.count);
}

static void emit_entry(Assembler *as, Table *table, Procedure *procedure, bool last) {
  size_t address_size = as->format.address_size;
  as->location = procedure->location;
  Symbol *common = common_entry(as, table, procedure);
  if (table->encoding == POINTER_RELATIVE)
    procedure->entry = symbol_here(as);
  size_t length = dwarf_begin_length(as);
  if (table->is_eh)
    emit_integer(as, length - common->place.offset, 4);
  else
    emit_value(as, (Value){common, 0}, 4);
  uint64_t start = place_address(as, procedure->start);
  frames_emit_pointer(
      as, (EncodedPointer){{procedure->section->symbol, (int64_t)start}, table->encoding});
  emit_integer(as, place_address(as, procedure->end) - start,
               encoded_pointer_size(as, table->encoding));
  if (table->is_eh) {
    uint8_t encoding = procedure->data_area.encoding;
    emit_uleb128(as, encoding == DW_EH_PE_omit ? 0 : encoded_pointer_size(as, encoding));
    if (encoding != DW_EH_PE_omit)
      frames_emit_pointer(as, procedure->data_area);
  }
  emit_own_instructions(as, procedure);
  end_entry(as, length, table->is_eh && !last ? 4 : address_size);
}

static void emit_table(Assembler *as, const Frames *frames, bool is_eh) {
  bool wide = as->format.address_size == 8, compact = is_eh && frames->tables & FRAMES_COMPACT;
  uint8_t absolute = wide ? DW_EH_PE_sdata8 : DW_EH_PE_sdata4;
  Table table = {is_eh, compact ? POINTER_RELATIVE : absolute, .key = {.arena = as->arena}};
  if (!compact)
    section_visit(as, is_eh ? ".eh_frame" : ".debug_frame")->flags |= is_eh ? SHF_ALLOC : 0;
  VEC_FOR (entry, &frames->procedures) {
    if (compact && (*entry)->is_compact)
      continue;
    if (compact)
      frames_visit_companion(as, ".eh_frame", (*entry)->section);
    section_raise_alignment(as->current->section, wide ? 3 : 2);
    emit_entry(as, &table, *entry, entry == &VEC_LAST(&frames->procedures));
  }
}

void frames_emit(Assembler *as) {
  const Frames *frames = as->core->frames;
  if (!frames || !frames->procedures.count)
    return;
  VEC_FOR (entry, &frames->procedures)
    if (!(*entry)->end.fragment) {
      report(as, SEVERITY_ERROR, (*entry)->location, "this has no '.cfi_endproc'");
      return;
    }
  if (frames->tables & (FRAMES_EH | FRAMES_COMPACT))
    emit_table(as, frames, true);
  if (frames->tables & FRAMES_COMPACT)
    compact_frames_emit(as, frames);
  if (frames->tables & FRAMES_DEBUG)
    emit_table(as, frames, false);
}
