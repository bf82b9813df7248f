#include "harness/mir/forms.h"

#include <ctype.h>

#include "harness/mir/explain.h"

// The error is on the next line that holds anything.
static bool follows_expression(const MirMessage *error, Str text) {
  Str line = mir_line(text, error->line);
  if (!line.length || error->column > strspn(line.data, " \t") + 1)
    return false;
  Str before = str_trim(str_slice(text, 0, line.data - text.data));
  const char *newline = memrchr(before.data, '\n', before.length);
  Str last = str_from(before, newline ? newline - before.data : 0);
  last = str_trim(str_cut(&last, ';'));
  const char *open = memrchr(last.data, '(', last.length);
  return open && str_ends_with(last, STR(")")) &&
         str_ends_with(str_trim(str_slice(last, 0, open - last.data)), STR("!DIExpression"));
}

static bool has_bare_symbol(const MirMessage *error, Str text) {
  static const char OPENING[] = "<mcsymbol ";
  Str line = mir_line(text, error->line);
  for (const char *name; (name = memmem(line.data, line.length, OPENING, strlen(OPENING)));) {
    line = str_from(line, name + strlen(OPENING) - line.data);
    Str symbol = str_cut(&line, '>');
    for (size_t i = 0; i < symbol.length; i++)
      if (!symbol.data[i] ||
          (!isalnum((unsigned char)symbol.data[i]) && !strchr("_-.$", symbol.data[i])))
        return true;
  }
  return false;
}

static bool is_on_label(const MirMessage *error, Str text) {
  return str_starts_with(str_trim(mir_line(text, error->line)), STR("bb."));
}

static const MirForm FORMS[] = {
    {"<unknown target flag>", FORM_PLAIN, .at = "<unknown target flag>"},
    {"<unknown bitmask target flag>", FORM_PLAIN, .at = "<unknown bitmask target flag>"},
    {"target-flags(<unknown>)", FORM_PLAIN, .at = "<unknown>)"},
    {"<unserializable", FORM_PLAIN, .at = "<unserializable"},
    {"<badref>", FORM_PLAIN, .at = "<badref>"},
    {"<badreg>", FORM_PLAIN, .at = "<badreg>"},
    {"metadata printed as an address", FORM_PLAIN, .at = "<0x"},
    {"metadata printed as an address", FORM_PLAIN, "metadata id", .before = " <", .at = "0x"},
    {"the label of a CFI directive", FORM_PLAIN, .before = "CFI_INSTRUCTION", .at = "<mcsymbol "},
    {"a target's own constants", FORM_PLAIN, .message = "target-specific constant pool"},
    {"mmra", FORM_IF_OURS_ACCEPTS, .at = "mmra "},
    {"mmra", FORM_IF_OURS_ACCEPTS, "expected a machine instruction", .before = " mmra "},
    {"nomerge", FORM_IF_OURS_ACCEPTS, .at = "nomerge "},
    {"a type after a tie", FORM_IF_OURS_ACCEPTS, .before = "tied-def", .at = "("},
    {"memory operands on a bundle's head", FORM_IF_OURS_ACCEPTS, "memory operand", .at = "{"},
    {"a comma after deactivation-symbol", FORM_IF_OURS_ACCEPTS, "expected a machine instruction",
     .before = "deactivation-symbol"},
    {"a location after an escape", FORM_IF_OURS_ACCEPTS, "hexadecimal", .at = "debug-location"},
    {"several variables in a slot", FORM_IF_OURS_ACCEPTS, "end of string after the metadata",
     .at = "!"},
    {"an expression that ends a line", FORM_IF_OURS_ACCEPTS, "expected ','",
     .fits = follows_expression},
    {"a symbol printed without quotes", FORM_IF_PRINTED, .fits = has_bare_symbol},
    {"a block's name printed without quotes", FORM_IF_PRINTED, .fits = is_on_label},
};

const MirForm *mir_printed_form(const MirMessage *error, Str text) {
  Str line = mir_line(text, error->line), at = mir_text_at(error, text);
  Str before = str_slice(line, 0, line.length - at.length);
  for (const MirForm *form = FORMS; form != FORMS + COUNT_OF(FORMS); form++)
    if ((!form->message || str_contains(error->text, str_of(form->message))) &&
        (!form->before || str_contains(before, str_of(form->before))) &&
        (!form->at || str_starts_with(at, str_of(form->at))) &&
        (!form->fits || form->fits(error, text)))
      return form;
  return NULL;
}
