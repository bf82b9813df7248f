// Errors, warnings and notes as values, and their `file:line:column: error:` form.
#pragma once

#include <stdio.h>

#include "impl/support/buffer.h"
#include "impl/support/source.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
  Severity severity;
  const char *file;      // NULL when it concerns no file
  uint32_t line, column; // from 1; 0 when unknown
  Str line_text;
  const char *message;
} Diagnostic;

// Diagnostics diagnostics = {.sources = &sources};
typedef struct Diagnostics {
  SourceSet *sources;
  Diagnostic *items;
  size_t count, capacity;
  size_t errors;
} Diagnostics;

// The result may be adjusted until the next diagnostic is added.
PRINTF_LIKE(4, 5)
Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, Location location,
                     const char *format, ...);
PRINTF_LIKE(4, 0)
Diagnostic *vdiagnose(Diagnostics *diagnostics, Severity severity, Location location,
                      const char *format, va_list arguments);

// The message, the source line and a caret.
void diagnostic_render(const Diagnostic *diagnostic, Buffer *out);
void diagnostics_print(const Diagnostics *diagnostics, FILE *stream);
