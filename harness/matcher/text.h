// Cutting up the C++ that TableGen back ends write.
#pragma once

#include "impl/support/str.h"

// The text after `marker`, or before it. Either is empty if `marker` is not there.
Str text_after(Str text, const char *marker);
Str text_before(Str text, const char *marker);
// The identifier at the start.
Str text_word(Str text);
// From the first double quote to the last.
Str text_quoted(Str text);

// Takes the next line from `rest`, without the blanks around it.
bool next_line(Str *rest, Str *line);
