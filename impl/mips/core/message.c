// Errors and warnings, where they point, and the limits that end an assembly.
#include "impl/mips/core/state.h"

static const LineMarker *marker_before(const Core *core, const Source *source, Location location) {
  size_t low = 0, high = core->markers.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (core->markers.items[middle].next_line <= location)
      low = middle + 1;
    else
      high = middle;
  }
  const LineMarker *marker = low ? &core->markers.items[low - 1] : NULL;
  return marker && marker->next_line >= source->start ? marker : NULL;
}

const char *logical_position(Assembler *as, Location location, uint32_t *line) {
  SourceSet *sources = as->core->diagnostics->sources;
  Position position = source_position(sources, location);
  *line = position.line;
  if (!position.source)
    return NULL;
  const LineMarker *marker = marker_before(as->core, position.source, location);
  if (!marker)
    return position.source->name;
  *line += marker->line - source_position(sources, marker->next_line).line;
  return marker->file;
}

static void use_logical_position(Assembler *as, Diagnostic *diagnostic, Location location) {
  if (as->core->markers.count && !as->options->physical_lines)
    diagnostic->file = logical_position(as, location, &diagnostic->line);
}

// Points at the statement of the outermost source that led into another file.
static void note_inclusion(Assembler *as) {
  const Input *input = as->core->outermost.inner;
  for (unsigned depth = 1; depth < as->core->input_depth; depth++, input = input->inner)
    if (input->kind == INPUT_FILE) {
      Location call = input->call;
      use_logical_position(
          as, diagnose(as->core->diagnostics, SEVERITY_NOTE, call, "included from here"), call);
      return;
    }
}

PRINTF_LIKE(4, 0)
static bool add_message(Assembler *as, Severity severity, Location location, const char *format,
                        va_list arguments) {
  Core *core = as->core;
  if (severity == SEVERITY_WARNING && as->options->fatal_warnings)
    severity = SEVERITY_ERROR;
  if (severity != SEVERITY_ERROR &&
      (as->options->no_warnings || core->messages >= core->message_limit))
    return false;
  core->messages++;
  core->errors += severity == SEVERITY_ERROR;
  Diagnostic *diagnostic = vdiagnose(core->diagnostics, severity, location, format, arguments);
  use_logical_position(as, diagnostic, location);
  if (core->errors >= core->message_limit) {
    diagnose(core->diagnostics, SEVERITY_ERROR, 0, "stopping after %zu errors", core->errors);
    arena_abandon(as->arena);
  }
  return true;
}

void report(Assembler *as, Severity severity, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_message(as, severity, location, format, arguments);
  va_end(arguments);
}

PRINTF_LIKE(4, 0)
static void report_in_statement(Assembler *as, Severity severity, const char *at,
                                const char *format, va_list arguments) {
  Core *core = as->core;
  const Input *input = core->input;
  Str text = buffer_str(&core->statement);
  size_t column = (uintptr_t)at - (uintptr_t)text.data;
  Location location = as->location;
  if (input && input->source && column <= text.length)
    location = source_location(input->source, core->raw) + (Location)column;
  if (!add_message(as, severity, location, format, arguments) || !input)
    return;
  if (!input->source) {
    // The caret is under the call, so say which of its statements is meant.
    enum { LONGEST_QUOTE = 200 };
    text = str_trim(text);
    text.length = text.length < LONGEST_QUOTE ? text.length : LONGEST_QUOTE;
    Diagnostic *diagnostic = &VEC_LAST(core->diagnostics);
    diagnostic->message = str_format(as->arena, "%s (in '%.*s', from %s)", diagnostic->message,
                                     STR_ARG(text), input->macro);
  }
  note_inclusion(as);
}

bool error_at(Assembler *as, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_in_statement(as, SEVERITY_ERROR, at, format, arguments);
  va_end(arguments);
  return false;
}

void warning_at(Assembler *as, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_in_statement(as, SEVERITY_WARNING, at, format, arguments);
  va_end(arguments);
}

bool worth_a_suggestion(const Assembler *as) {
  enum { ERRORS_THAT_ARE_READ = 50 };
  return as->core->errors < ERRORS_THAT_ARE_READ;
}

void fatal(Assembler *as, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_message(as, SEVERITY_ERROR, as->location, format, arguments);
  va_end(arguments);
  arena_abandon(as->arena);
}

static void charge(Assembler *as, size_t *left, uint64_t count, uint64_t size, const char *what,
                   size_t usual_limit) {
  uint64_t total;
  if (__builtin_mul_overflow(count, size, &total) || total > *left)
    fatal(as, "%s would pass the limit of %zu bytes", what,
          as->options->work_limit ? as->options->work_limit : usual_limit);
  *left -= total;
}

void charge_expansion(Assembler *as, uint64_t count, uint64_t size) {
  charge(as, &as->core->expansion_left, count, size,
         "the text from macros, repeats and included files", LIMIT_EXPANSION);
}

void charge_output(Assembler *as, uint64_t count, uint64_t size) {
  charge(as, &as->core->output_left, count, size, "the object", LIMIT_OUTPUT);
}
