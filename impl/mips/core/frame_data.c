// Frame tables that the source spells out as data. Its author cannot know how far apart two labels
// are and always writes DW_CFA_advance_loc4; like GNU as, this picks the shortest form instead.
#include "impl/mips/core/frames.h"

typedef struct FrameScan {
  Symbol *length;  // of the entry being read; known once the entry has ended
  unsigned fields; // read since the length
  uint64_t augmentation_left;
  bool after_advance;
} FrameScan;

enum { FIELDS_BEFORE_AUGMENTATION = 3 };

size_t advance_encode(uint8_t *bytes, uint64_t distance, bool big_endian) {
  if (distance < DW_CFA_advance_loc) {
    bytes[0] = (uint8_t)(DW_CFA_advance_loc + distance);
    return distance != 0;
  }
  size_t size = distance <= UINT8_MAX ? 1 : distance <= UINT16_MAX ? 2 : 4;
  bytes[0] = (uint8_t)(DW_CFA_advance_loc1 + size / 2);
  store_integer(bytes + 1, distance, size, big_endian);
  return 1 + size;
}

// The augmentation string of the section's first CIE, if that counts advances in bytes.
static const char *plain_augmentation(const Subsection *subsection) {
  enum { VERSION_OFFSET = 8 };
  Str bytes = buffer_str(&subsection->bytes);
  if (bytes.length <= VERSION_OFFSET || bytes.data[VERSION_OFFSET] != 1)
    return NULL;
  Str rest = str_from(bytes, VERSION_OFFSET + 1), augmentation = str_cut(&rest, '\0');
  bool known = !augmentation.length || augmentation.data[0] == 'z';
  return known && rest.length && rest.data[0] == 1 ? augmentation.data : NULL;
}

static void emit_advance_instead(Assembler *as, Value distance) {
  as->current->bytes.count--;
  if (distance.symbol) {
    emit_tail(as, TAIL_ADVANCE, (Tail){.value = distance});
    return;
  }
  uint8_t bytes[ADVANCE_LONGEST];
  size_t size = advance_encode(bytes, (uint32_t)distance.addend, as->format.big_endian);
  emit_text(as, (Str){(const char *)bytes, size ? size : 1});
}

bool frame_data_take(Assembler *as, Value value, size_t size) {
  Section *section = as->current->section;
  if (!section->frame_scan)
    section->frame_scan = ARENA_NEW(as->arena, FrameScan);
  FrameScan *scan = section->frame_scan;
  if (!scan->length || !value_is_pending((Value){scan->length, 0})) {
    *scan = (FrameScan){.length = size == 4 ? value.symbol : NULL};
    return false;
  }
  const char *augmentation = plain_augmentation(as->current);
  bool after_advance = scan->after_advance;
  scan->after_advance = false;
  if (++scan->fields <= FIELDS_BEFORE_AUGMENTATION || !augmentation)
    return false;
  if (scan->fields == FIELDS_BEFORE_AUGMENTATION + 1 && augmentation[0] == 'z') {
    scan->augmentation_left = value.symbol ? UINT64_MAX : (uint64_t)value.addend;
  } else if (scan->augmentation_left) {
    scan->augmentation_left -= size < scan->augmentation_left ? size : scan->augmentation_left;
  } else if (after_advance && size == 4 &&
             (!value.symbol || value.symbol->kind == SYMBOL_DEFERRED) &&
             as->current->bytes.count > fragment_at(as, as->current->fragment)->start) {
    emit_advance_instead(as, value);
    return true;
  } else {
    scan->after_advance = size == 1 && !value.symbol && value.addend == DW_CFA_advance_loc4;
  }
  return false;
}
