#include "impl/support/buffer.h"

#include <stdio.h>

char *buffer_text(Buffer *buffer) {
  buffer_add_char(buffer, '\0');
  buffer->count--;
  return buffer->items;
}

void buffer_add_uint(Buffer *buffer, uint64_t value) {
  char digits[20];
  size_t start = sizeof digits;
  do {
    digits[--start] = (char)('0' + value % 10);
    value /= 10;
  } while (value);
  buffer_add_bytes(buffer, digits + start, sizeof digits - start);
}

void buffer_add_int(Buffer *buffer, int64_t value) {
  if (value < 0)
    buffer_add_char(buffer, '-');
  buffer_add_uint(buffer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
  char small[256];
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(small, sizeof small, format, again);
  va_end(again);
  if (length < 0)
    return;
  if ((size_t)length < sizeof small) {
    buffer_add_bytes(buffer, small, (size_t)length);
    return;
  }
  size_t size = (size_t)length + 1;
  vsnprintf(buffer_extend(buffer, size), size, format, arguments);
  buffer->count--;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(buffer, format, arguments);
  va_end(arguments);
}

void buffer_add_printable(Buffer *buffer, Str text) {
  for (size_t i = 0; i < text.length; i++) {
    unsigned char c = (unsigned char)text.data[i];
    bool control = (c < ' ' && c != '\t' && c != '\n') || c == 0x7f;
    buffer_add_char(buffer, control ? '?' : (char)c);
  }
}
