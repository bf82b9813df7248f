// Line tables and call frame information, decoded into rows so that their encoding does not matter.
#pragma once

#include "harness/asm/layout.h"

// What holds for a range of code: one line for each field, as "name: value".
typedef struct Row {
  Place start;
  uint64_t end;
  Str fields;
} Row;

typedef VEC(Row) Rows;

// Each appends rows in address order, and returns NULL or why the table cannot be decoded.
typedef const char *TableReader(Arena *arena, const Object *object, Rows *rows);
TableReader read_line_table, read_unwind_frames, read_debug_frames;
