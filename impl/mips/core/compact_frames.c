// MIPS's compact exception tables. Each procedure has two words in .eh_frame_entry: its address,
// and either a few unwinding operations or the address of more, in .gnu_extab or .eh_frame.
#include "impl/mips/core/frames.h"

enum { INLINE_HEADER = 1, INLINE_OPERATIONS = 3, OPERATION_STOP = 0x5c, OPERATION_PAD = 0x5f };

Section *frames_visit_companion(Assembler *as, const char *name, const Section *code) {
  const char *suffix = code->name[0] ? strpbrk(code->name + 1, ".$") : NULL;
  Section *section = section_visit(as, suffix ? str_format(as->arena, "%s%s", name, suffix) : name);
  section->flags |= SHF_ALLOC;
  return section;
}

static bool fits_inline(const Procedure *procedure) {
  return procedure->personality.encoding == DW_EH_PE_omit &&
         procedure->data_area.encoding == DW_EH_PE_omit &&
         procedure->operations.count <= INLINE_OPERATIONS;
}

// Leaves the section current, so that the language's own data can follow.
static void emit_out_of_line(Assembler *as, Procedure *procedure, unsigned power) {
  frames_visit_companion(as, ".gnu_extab", procedure->section);
  emit_alignment(as, power, 0);
  if (!procedure->is_compact)
    return;
  procedure->entry = symbol_here(as);
  size_t start = as->current->bytes.count;
  uint8_t id = procedure->personality_id;
  bool has_routine = procedure->personality.encoding != DW_EH_PE_omit;
  emit_integer(as, has_routine ? 0 : id ? id : INLINE_HEADER, 1);
  if (has_routine)
    frames_emit_pointer(as, procedure->personality);
  emit_text(as, buffer_str(&procedure->operations));
  size_t padding = (start - as->current->bytes.count - 1) & ((1U << power) - 1);
  buffer_fill(&as->current->bytes, OPERATION_PAD, padding);
  emit_integer(as, OPERATION_STOP, 1);
}

bool directive_inline_data_area(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  enum { LARGEST_POWER = 15 };
  const Frames *frames = as->core->frames;
  Procedure *last = frames && frames->procedures.count ? VEC_LAST(&frames->procedures) : NULL;
  int64_t power;
  if (!last || !last->end.fragment || !(frames->tables & FRAMES_COMPACT) || last->entry ||
      last->data_area.encoding == DW_EH_PE_omit)
    return error_at(as, NULL, "this must follow a procedure with compact tables and '.cfi_lsda'");
  if (!parse_constant(as, cursor, &power))
    return false;
  if (power < 0 || power > LARGEST_POWER)
    return error_at(as, NULL, "the alignment is a power of two from 0 to %d", LARGEST_POWER);
  Subsection *current = as->current;
  emit_out_of_line(as, last, (unsigned)power);
  Section *table = as->current->section;
  as->current = current;
  section_switch(as, table, 0);
  return true;
}

static void emit_distance(Assembler *as, Symbol *symbol, uint64_t addend) {
  frames_emit_pointer(as, (EncodedPointer){{symbol, (int64_t)addend}, POINTER_RELATIVE});
}

void compact_frames_emit(Assembler *as, const Frames *frames) {
  VEC_FOR (entry, &frames->procedures) {
    Procedure *procedure = *entry;
    as->location = procedure->location;
    if (!procedure->entry && !fits_inline(procedure))
      emit_out_of_line(as, procedure, 1);
    section_raise_alignment(frames_visit_companion(as, ".eh_frame_entry", procedure->section), 2);
    // The low bit of the first word says that the second is an address; its own, that of an FDE.
    emit_distance(as, procedure->section->symbol,
                  place_address(as, procedure->start) | (procedure->entry != NULL));
    if (procedure->entry) {
      emit_distance(as, procedure->entry, !procedure->is_compact);
      continue;
    }
    emit_integer(as, INLINE_HEADER, 1);
    emit_text(as, buffer_str(&procedure->operations));
    buffer_fill(&as->current->bytes, OPERATION_STOP,
                INLINE_OPERATIONS - procedure->operations.count);
  }
}
