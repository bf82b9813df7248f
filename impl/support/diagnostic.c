#include "impl/support/diagnostic.h"

// How much of a long line is shown on each side of the caret.
enum { CONTEXT_BYTES = 120 };

Diagnostic *vdiagnose(Diagnostics *diagnostics, Severity severity, Location location,
                      const char *format, va_list arguments) {
  Arena *arena = diagnostics->sources->arena;
  Position position = source_position(diagnostics->sources, location);
  VEC_PUSH(arena, diagnostics,
           (Diagnostic){.severity = severity,
                        .file = position.source ? position.source->name : NULL,
                        .line = position.line,
                        .column = position.column,
                        .line_text = position.line_text,
                        .message = str_vformat(arena, format, arguments)});
  diagnostics->errors += severity == SEVERITY_ERROR;
  return &VEC_LAST(diagnostics);
}

Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, Location location,
                     const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *diagnostic = vdiagnose(diagnostics, severity, location, format, arguments);
  va_end(arguments);
  return diagnostic;
}

static void render_caret(Str line, size_t caret, Buffer *out) {
  if (caret > line.length)
    caret = line.length;
  size_t start = caret > CONTEXT_BYTES ? caret - CONTEXT_BYTES : 0;
  size_t end = line.length - caret > CONTEXT_BYTES ? caret + CONTEXT_BYTES : line.length;
  buffer_add_printable(out, str_slice(line, start, end));
  buffer_add_char(out, '\n');
  for (size_t i = start; i < caret; i++) {
    bool continues_character = (line.data[i] & 0xc0) == 0x80;
    if (!continues_character)
      buffer_add_char(out, line.data[i] == '\t' ? '\t' : ' ');
  }
  buffer_add_text(out, "^\n");
}

void diagnostic_render(const Diagnostic *diagnostic, Buffer *out) {
  static const char *const SEVERITIES[] = {"note", "warning", "error"};
  if (diagnostic->file) {
    buffer_add_printable(out, str_of(diagnostic->file));
    if (diagnostic->line)
      buffer_format(out, ":%u", diagnostic->line);
    if (diagnostic->column)
      buffer_format(out, ":%u", diagnostic->column);
    buffer_add_text(out, ": ");
  }
  buffer_format(out, "%s: ", SEVERITIES[diagnostic->severity]);
  buffer_add_printable(out, str_of(diagnostic->message));
  buffer_add_char(out, '\n');
  if (diagnostic->column && diagnostic->line_text.data)
    render_caret(diagnostic->line_text, diagnostic->column - 1, out);
}

void diagnostics_print(const Diagnostics *diagnostics, FILE *stream) {
  Buffer text = {.arena = diagnostics->sources->arena};
  VEC_FOR (diagnostic, diagnostics)
    diagnostic_render(diagnostic, &text);
  if (text.count)
    fwrite(text.items, 1, text.count, stream);
}
