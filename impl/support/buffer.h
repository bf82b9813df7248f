// Text or bytes built up in an arena: Buffer out = {.arena = arena};
#pragma once

#include "impl/support/str.h"

typedef struct Buffer {
  Arena *arena;
  char *items;
  size_t count, capacity;
} Buffer;

// Appends `size` uninitialised bytes, at least one, and returns them.
static inline char *buffer_extend(Buffer *buffer, size_t size) {
  VEC_RESERVE(buffer->arena, buffer, size);
  buffer->count += size;
  return buffer->items + buffer->count - size;
}

static inline void buffer_add_bytes(Buffer *buffer, const void *data, size_t size) {
  if (size)
    memcpy(buffer_extend(buffer, size), data, size);
}

static inline void buffer_add(Buffer *buffer, Str str) {
  buffer_add_bytes(buffer, str.data, str.length);
}

static inline void buffer_add_text(Buffer *buffer, const char *text) {
  buffer_add(buffer, str_of(text));
}

static inline void buffer_add_char(Buffer *buffer, char c) {
  *buffer_extend(buffer, 1) = c;
}

static inline void buffer_fill(Buffer *buffer, char c, size_t count) {
  if (count)
    memset(buffer_extend(buffer, count), c, count);
}

// Valid until the buffer next grows.
static inline Str buffer_str(const Buffer *buffer) {
  return (Str){buffer->items ? buffer->items : "", buffer->count};
}

// The contents with a NUL after them; valid until the buffer next grows.
char *buffer_text(Buffer *buffer);

// Decimal, several times as fast as buffer_format().
void buffer_add_int(Buffer *buffer, int64_t value);
void buffer_add_uint(Buffer *buffer, uint64_t value);

PRINTF_LIKE(2, 3) void buffer_format(Buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vformat(Buffer *buffer, const char *format, va_list arguments);

// Appends text for a terminal: control characters other than tab and newline become '?', so that
// input cannot move the cursor or change colours.
void buffer_add_printable(Buffer *buffer, Str text);
