// Each function gives a view of the text that it is passed.
#include "harness/matcher/text.h"

#include <ctype.h>

static const char *find(Str text, const char *marker) {
  return text.length ? memmem(text.data, text.length, marker, strlen(marker)) : NULL;
}

Str text_after(Str text, const char *marker) {
  const char *found = find(text, marker);
  return found ? str_from(text, found - text.data + strlen(marker)) : STR("");
}

Str text_before(Str text, const char *marker) {
  const char *found = find(text, marker);
  return found ? str_slice(text, 0, found - text.data) : STR("");
}

Str text_word(Str text) {
  size_t length = 0;
  while (length < text.length &&
         (isalnum((unsigned char)text.data[length]) || text.data[length] == '_'))
    length++;
  return str_slice(text, 0, length);
}

Str text_quoted(Str text) {
  text = text_after(text, "\"");
  const char *last = memrchr(text.data, '"', text.length);
  return last ? str_slice(text, 0, last - text.data) : STR("");
}

bool next_line(Str *rest, Str *line) {
  if (!rest->length)
    return false;
  *line = str_trim(str_cut(rest, '\n'));
  return true;
}
