// Directives that add nothing to the object: included files, the source's own messages, and those
// that only matter to a listing or to another tool.
#include "impl/mips/core/state.h"

static bool include(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  const char *start = cursor->at, *path, *problem;
  if (!parse_lasting_string(as, cursor, &path) || !expect_end(as, cursor))
    return false;
  const Source *source =
      source_load(as->core->diagnostics->sources, path, &as->options->include_folders, &problem);
  if (!source)
    return error_at(as, start, "cannot read '%s': %s", path, problem);
  enum { COST_OF_A_FILE = 4096 };
  charge_expansion(as, 1, source->text.length + COST_OF_A_FILE);
  input_push_source(as, source);
  return true;
}

static bool message(Assembler *as, Cursor *cursor, int severity) {
  Str text = STR("the source asks for this message");
  if (cursor_peek(cursor) && !parse_string(as, cursor, &text))
    return false;
  report(as, (Severity)severity, as->location, "%.*s", STR_ARG(text));
  return true;
}

static bool fail(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  enum { FIRST_WARNING = 500 };
  int64_t code;
  if (!parse_constant(as, cursor, &code))
    return false;
  report(as, code < FIRST_WARNING ? SEVERITY_ERROR : SEVERITY_WARNING, as->location,
         "the source reports failure %lld", (long long)code);
  return true;
}

static bool stop(Assembler *as, Cursor *cursor, int unused) {
  (void)cursor, (void)unused;
  fatal(as, "the source stops the assembly");
}

// These only matter to --gstabs, but must pair up.
static bool function_bound(Assembler *as, Cursor *cursor, int opens) {
  cursor_rest(cursor);
  if (as->core->in_function == opens)
    return error_at(as, NULL, opens ? "the last '.func' has no '.endfunc'" : "no '.func' is open");
  as->core->in_function = opens;
  return true;
}

static bool ignore(Assembler *as, Cursor *cursor, int unused) {
  (void)as, (void)unused;
  cursor_rest(cursor);
  return true;
}

const Directive CONTROL_DIRECTIVES[] = {
    {"include", include, 0},
    {"err", message, SEVERITY_ERROR},
    {"error", message, SEVERITY_ERROR},
    {"warning", message, SEVERITY_WARNING},
    {"print", message, SEVERITY_NOTE},
    {"fail", fail, 0},
    {"abort", stop, 0},
    {"extern", ignore, 0},
    {"func", function_bound, true},
    {"endfunc", function_bound, false},
    {"line", ignore, 0},
    {"linefile", ignore, 0},
    {"addrsig", ignore, 0},
    {"addrsig_sym", ignore, 0},
    {"cg_profile", ignore, 0},
    {"lto_discard", ignore, 0},
    {"list", ignore, 0},
    {"nolist", ignore, 0},
    {"eject", ignore, 0},
    {"page", ignore, 0},
    {"nopage", ignore, 0},
    {"psize", ignore, 0},
    {"plen", ignore, 0},
    {"llen", ignore, 0},
    {"title", ignore, 0},
    {"ttl", ignore, 0},
    {"sbttl", ignore, 0},
    {"lflags", ignore, 0},
    {"name", ignore, 0},
    {"spc", ignore, 0},
    {"format", ignore, 0},
    {"noformat", ignore, 0},
    {"xref", ignore, 0},
    {"debug", ignore, 0},
    {NULL, NULL, 0},
};
