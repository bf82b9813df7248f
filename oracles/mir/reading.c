#include "oracles/mir/reading.h"

#include <ctype.h>
#include <stdlib.h>

static bool skip_past(Str *line, const char *mark) {
  const char *found = memmem(line->data, line->length, mark, strlen(mark));
  if (found)
    *line = str_from(*line, found - line->data + strlen(mark));
  return found;
}

// Takes `FILE:LINE:COLUMN: ` from the front.
static MirMessage with_position(Str text) {
  Str rest = text, place = str_cut(&rest, ' ');
  if (!str_ends_with(place, STR(":")))
    return (MirMessage){.text = text};
  str_cut(&place, ':');
  MirMessage message = {.text = rest};
  if (place.length && isdigit((unsigned char)place.data[0])) {
    char *end;
    message.line = strtoul(place.data, &end, 10);
    message.column = *end == ':' ? strtoul(end + 1, NULL, 10) : 0;
  }
  return message;
}

MirMessage mir_first_message(Str messages) {
  for (Str rest = messages; rest.length;) {
    Str line = str_cut(&rest, '\n');
    if (str_consume(&line, STR("*** Bad machine code: ")))
      return (MirMessage){.text = str_trim(str_cut(&line, '*'))};
    if (skip_past(&line, "LLVM ERROR: "))
      return (MirMessage){.text = line};
    if (skip_past(&line, "error: "))
      return with_position(line);
  }
  return (MirMessage){.text = str_cut(&messages, '\n')};
}
