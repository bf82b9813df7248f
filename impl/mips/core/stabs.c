// The stabs debugging format: a table of 12-byte entries, and their strings.
#include "impl/mips/core/state.h"

enum { ENTRY_SIZE = 12 };

typedef struct Stabs {
  Section *entries, *strings;
  size_t header; // where the first entry, which describes the table, starts
} Stabs;

static uint32_t add_string(Stabs *stabs, Str text) {
  Buffer *bytes = &stabs->strings->first.bytes;
  uint32_t offset = (uint32_t)bytes->count;
  buffer_add(bytes, text);
  buffer_add_char(bytes, '\0');
  return offset;
}

static Stabs *stabs_of(Assembler *as, const char *name) {
  Stabs *stabs = map_get(&as->core->stabs, str_of(name));
  if (stabs)
    return stabs;
  map_put(as->arena, &as->core->stabs, str_of(name), stabs = ARENA_NEW(as->arena, Stabs));
  stabs->entries = section_named(as, str_of(name));
  stabs->strings = section_named(as, str_of(str_format(as->arena, "%sstr", name)));
  stabs->strings->type = SHT_STRTAB;
  stabs->entries->entry_size = ENTRY_SIZE;
  stabs->entries->linked = stabs->strings->symbol;
  section_raise_alignment(stabs->entries, 2);
  stabs->header = stabs->entries->first.bytes.count;
  buffer_fill(&stabs->entries->first.bytes, 0, ENTRY_SIZE);
  const Names *files = &as->core->file_names;
  add_string(stabs, STR(""));
  add_string(stabs, str_of(files->count ? VEC_LAST(files) : as->core->outermost.source->name));
  return stabs;
}

// `kind` is the directive's last letter: s has a string, n has none, and d has no value either.
// x is s after the name of a section.
static bool entry(Assembler *as, Cursor *cursor, int kind) {
  const char *section = ".stab";
  if (kind == 'x' && !(parse_lasting_string(as, cursor, &section) && expect_char(as, cursor, ',')))
    return false;
  Str text = {0};
  int64_t type, other, description;
  if (((kind == 's' || kind == 'x') &&
       !(parse_string(as, cursor, &text) && expect_char(as, cursor, ','))) ||
      !parse_constant(as, cursor, &type) || !expect_char(as, cursor, ',') ||
      !parse_constant(as, cursor, &other) || !expect_char(as, cursor, ',') ||
      !parse_constant(as, cursor, &description))
    return false;
  if (!fits_in_bytes(description, 2))
    warning_at(as, NULL, "the description does not fit in 16 bits, and loses its high ones");
  Value value = {0};
  if (kind == 'd')
    value.symbol = symbol_here(as);
  else if (!expect_char(as, cursor, ',') || !parse_expression(as, cursor, &value))
    return false;
  Stabs *stabs = stabs_of(as, section);
  Subsection *current = as->current;
  as->current = &stabs->entries->first;
  emit_integer(as, text.length ? add_string(stabs, text) : 0, 4);
  emit_integer(as, (uint64_t)type, 1);
  emit_integer(as, (uint64_t)other, 1);
  emit_integer(as, (uint64_t)description, 2);
  emit_value(as, value, 4);
  as->current = current;
  return true;
}

static void write_header(Assembler *as, const Stabs *stabs) {
  const Buffer *bytes = &stabs->entries->first.bytes;
  uint8_t *header = (uint8_t *)bytes->items + stabs->header;
  bool big_endian = as->format.big_endian;
  store_integer(header, 1, 4, big_endian); // the source's name is the first string
  store_integer(header + 6, bytes->count / ENTRY_SIZE - 1, 2, big_endian);
  store_integer(header + 8, stabs->strings->first.bytes.count, 4, big_endian);
}

void stabs_finish(Assembler *as) {
  VEC_FOR (table, &as->core->stabs.entries)
    write_header(as, table->value);
}

const Directive STABS_DIRECTIVES[] = {
    {"stabs", entry, 's'},  {"stabn", entry, 'n'}, {"stabd", entry, 'd'},
    {"xstabs", entry, 'x'}, {NULL, NULL, 0},
};
