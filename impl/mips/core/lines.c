// `.file` and `.loc`: collects the files and rows of the line table.
#include "impl/mips/core/dwarf.h"

enum { USUAL_VERSION = 3 };

static Lines *lines_of(Assembler *as) {
  if (!as->core->lines) {
    Lines *lines = as->core->lines = ARENA_NEW(as->arena, Lines);
    lines->version = as->options->dwarf_version ? as->options->dwarf_version : USUAL_VERSION;
    lines->row = (Row){.file = 1, .line = 1, .flags = ROW_STATEMENT};
    VEC_PUSH(as->arena, &lines->folders, NULL);
  }
  return as->core->lines;
}

void lines_begin(Assembler *as) {
  lines_of(as)->from_source = as->line_pending = true;
}

// Gives the key the next number, unless it has one.
static uint32_t number_for(Assembler *as, Map *numbers, Str key, size_t next) {
  MapEntry *entry = map_entry(as->arena, numbers, key);
  if (!entry->value)
    entry->value = arena_copy(as->arena, &(uint32_t){(uint32_t)next}, sizeof(uint32_t));
  return *(const uint32_t *)entry->value;
}

static uint32_t folder_number(Assembler *as, Lines *lines, Str folder) {
  folder.length -= folder.length > 1 && str_ends_with(folder, STR("/"));
  if (!folder.length || (lines->folders.items[0] && str_is(folder, lines->folders.items[0])))
    return 0;
  uint32_t number = number_for(as, &lines->folder_numbers, folder, lines->folders.count);
  if (number == lines->folders.count)
    VEC_PUSH(as->arena, &lines->folders, str_copy(as->arena, folder));
  return number;
}

static SourceFile *file_slot(Assembler *as, Lines *lines, size_t number) {
  while (lines->files.count <= number)
    VEC_PUSH(as->arena, &lines->files, (SourceFile){0});
  return &lines->files.items[number];
}

// Without a folder, the name's own is used.
static SourceFile source_file(Assembler *as, Lines *lines, const char *folder, const char *name) {
  if (folder)
    return (SourceFile){.name = name,
                        .path = str_format(as->arena, "%s/%s", folder, name),
                        .folder = folder_number(as, lines, str_of(folder))};
  const char *slash = strrchr(name, '/'), *base = slash && slash != name ? slash + 1 : name;
  return (SourceFile){.name = base,
                      .path = name,
                      .folder = folder_number(as, lines, (Str){name, (size_t)(base - name)})};
}

static void add_row(Assembler *as, Lines *lines, Row row) {
  Subsection *subsection = as->current;
  if (!subsection->rows)
    subsection->rows = ARENA_NEW(as->arena, LineRows);
  if (!subsection->section->has_rows)
    VEC_PUSH(as->arena, &lines->sections, subsection->section);
  subsection->section->has_rows = true;
  row.place = place_here(as);
  VEC_PUSH(as->arena, &subsection->rows->rows, row);
}

static void add_waiting_row(Assembler *as, Lines *lines) {
  Row *row = &lines->row;
  if (row->line || row->view)
    add_row(as, lines, *row);
  lines->row_waits = false;
  row->flags &= ROW_STATEMENT;
  row->discriminator = 0;
  row->view = NULL;
}

static void add_source_row(Assembler *as, Lines *lines) {
  Row row = {.flags = ROW_STATEMENT};
  const char *path = logical_position(as, as->location, &row.line);
  size_t next = lines->files.count ? lines->files.count : 1;
  row.file = number_for(as, &lines->file_numbers, str_of(path), next);
  if (row.file == next) {
    SourceFile file = source_file(as, lines, NULL, path);
    *file_slot(as, lines, next) = file;
  }
  const LineRows *rows = as->current->rows;
  const Row *last = rows ? &VEC_LAST(&rows->rows) : NULL;
  if (!last || last->line != row.line || last->file != row.file)
    add_row(as, lines, row);
}

void lines_note_instruction(Assembler *as, int shift) {
  Lines *lines = as->core->lines;
  if (lines->row_waits)
    add_waiting_row(as, lines);
  else if (lines->from_source)
    add_source_row(as, lines);
  as->line_pending = lines->from_source;
  LineRows *rows = as->current->rows;
  for (size_t i = shift && rows ? rows->rows.count : 0; i-- > 0;) {
    if (!same_place(rows->rows.items[i].place, place_here(as)))
      break;
    rows->rows.items[i].place.offset += (uint32_t)shift;
    rows->rows.items[i].shift = (int8_t)shift;
  }
}

void lines_note_label(Assembler *as) {
  Lines *lines = as->core->lines;
  if (lines->marks_labels && lines->files.count && as->current->section->flags & SHF_EXECINSTR) {
    lines->row.flags |= ROW_BASIC_BLOCK;
    add_waiting_row(as, lines);
  }
}

// The source has its own line information, so what was made for it is dropped.
static void stop_describing_source(Assembler *as, Lines *lines) {
  VEC_FOR (entry, &lines->sections) {
    (*entry)->has_rows = false;
    for (Subsection *subsection = (*entry)->lowest; subsection; subsection = subsection->next)
      subsection->rows = NULL;
  }
  lines->sections.count = lines->files.count = 0;
  lines->from_source = as->line_pending = false;
}

static bool parse_file_details(Assembler *as, Cursor *cursor, SourceFile *file) {
  Wide checksum = 0;
  file->has_checksum = cursor_accept_word(cursor, "md5");
  if (file->has_checksum &&
      (!char_is(cursor_peek(cursor), CHAR_DIGIT) || !read_integer(&cursor->at, &checksum)))
    return error_at(as, cursor->at, "expected a checksum of 128 bits");
  // A digest is a string of bytes, so it reads the same in either byte order.
  for (size_t i = sizeof file->checksum; i-- > 0; checksum >>= 8)
    file->checksum[i] = (uint8_t)checksum;
  // LLVM's embedded source text is not kept.
  Str text;
  return !cursor_accept_word(cursor, "source") || parse_string(as, cursor, &text);
}

static bool numbered_file(Assembler *as, Cursor *cursor) {
  const char *start = cursor->at, *folder = NULL, *name;
  int64_t number;
  if (!parse_constant(as, cursor, &number) || !parse_lasting_string(as, cursor, &name))
    return false;
  if (number < 0 || number > LIMIT_FILE_NUMBER)
    return error_at(as, start, "a file's number is from 0 to %d", LIMIT_FILE_NUMBER);
  if (cursor_peek(cursor) == '"') {
    folder = name;
    if (!parse_lasting_string(as, cursor, &name))
      return false;
  }
  Lines *lines = lines_of(as);
  if (lines->from_source)
    stop_describing_source(as, lines);
  if (!as->core->file_names.count)
    VEC_PUSH(as->arena, &as->core->file_names, name);
  if (!number) {
    lines->version = 5;
    lines->folders.items[0] = folder ? folder : lines->folders.items[0];
    folder = NULL;
  }
  SourceFile file = source_file(as, lines, folder, name);
  if (!parse_file_details(as, cursor, &file))
    return false;
  SourceFile *slot = file_slot(as, lines, (size_t)number);
  if (slot->name && strcmp(slot->path, file.path) != 0 &&
      (strcmp(slot->name, file.name) != 0 ||
       (slot->folder && file.folder && slot->folder != file.folder)))
    return error_at(as, start, "file %lld is already '%s'", (long long)number, slot->path);
  if (!slot->name)
    *slot = file;
  return true;
}

static bool file(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  if (cursor_peek(cursor) != '"')
    return numbered_file(as, cursor);
  Str name;
  if (!parse_string(as, cursor, &name))
    return false;
  if (strlen(name.data) != name.length)
    warning_at(as, NULL, "the name ends at its first NUL");
  VEC_PUSH(as->arena, &as->core->file_names, str_copy(as->arena, name));
  return true;
}

static bool parse_field(Assembler *as, Cursor *cursor, uint32_t largest, uint32_t *field) {
  const char *start = cursor->at;
  int64_t number;
  if (!parse_constant(as, cursor, &number))
    return false;
  *field = (uint32_t)number;
  return (uint64_t)number <= largest ||
         error_at(as, start, "expected a number from 0 to %u", largest);
}

static bool parse_view(Assembler *as, Cursor *cursor, Row *row) {
  char first = cursor_peek(cursor);
  if (first == '-' || char_is(first, CHAR_DIGIT)) {
    uint32_t zero;
    row->flags |= first == '-' ? ROW_RESETS_VIEW : ROW_EXPECTS_VIEW_ZERO;
    return parse_field(as, cursor, 0, &zero);
  }
  Str name;
  return parse_name(as, cursor, &name) && (row->view = symbol_to_define(as, name));
}

static bool parse_row_option(Assembler *as, Cursor *cursor, Row *row) {
  Str word = cursor_word(cursor);
  uint32_t number = 0;
  bool parsed = true;
  if (str_equal(word, STR("view"))) {
    parsed = parse_view(as, cursor, row);
  } else if (str_equal(word, STR("is_stmt"))) {
    parsed = parse_field(as, cursor, 1, &number);
    row->flags = (uint8_t)((row->flags & ~ROW_STATEMENT) | (number ? ROW_STATEMENT : 0));
  } else if (str_equal(word, STR("discriminator"))) {
    parsed = parse_field(as, cursor, UINT32_MAX, &row->discriminator);
  } else if (str_equal(word, STR("isa"))) {
    parsed = parse_field(as, cursor, UINT8_MAX, &number);
    row->isa = (uint8_t)number;
  } else if (str_equal(word, STR("prologue_end"))) {
    row->flags |= ROW_PROLOGUE_END;
  } else if (str_equal(word, STR("epilogue_begin"))) {
    row->flags |= ROW_EPILOGUE_BEGIN;
  } else if (str_equal(word, STR("basic_block"))) {
    row->flags |= ROW_BASIC_BLOCK;
  } else {
    return error_at(as, word.data, "expected an option of '.loc', such as is_stmt or view");
  }
  return parsed;
}

static bool locate(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  Lines *lines = lines_of(as);
  if (lines->row_waits)
    add_waiting_row(as, lines);
  Row row = lines->row;
  row.location = as->location;
  row.line = 0;
  const char *start = cursor->at;
  if (!parse_field(as, cursor, UINT32_MAX, &row.file) ||
      (cursor_peek(cursor) && !parse_field(as, cursor, UINT32_MAX, &row.line)))
    return false;
  if (lines->from_source || row.file >= lines->files.count || !lines->files.items[row.file].name)
    return error_at(as, start, "no '.file' has the number %u", row.file);
  if (char_is(cursor_peek(cursor), CHAR_DIGIT) && !parse_field(as, cursor, UINT32_MAX, &row.column))
    return false;
  while (cursor_peek(cursor))
    if (!parse_row_option(as, cursor, &row))
      return false;
  lines->row = row;
  lines->row_waits = as->line_pending = true;
  if (row.view || row.flags & (ROW_RESETS_VIEW | ROW_EXPECTS_VIEW_ZERO))
    add_waiting_row(as, lines);
  return true;
}

static bool mark_labels(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  uint32_t on;
  if (!parse_field(as, cursor, 1, &on))
    return false;
  lines_of(as)->marks_labels = on;
  return true;
}

const Directive LINE_DIRECTIVES[] = {
    {"loc", locate, 0},
    {"file", file, 0},
    {"loc_mark_labels", mark_labels, 0},
    {NULL, NULL, 0},
};
