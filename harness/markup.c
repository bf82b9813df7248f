#include "harness/markup.h"

#include "harness/json.h"

void markup_add_escaped(Buffer *out, Str text) {
  json_t *valid = json_text(text); // XML has no way to write bytes that are not UTF-8
  const char *bytes = json_string_value(valid);
  for (size_t i = 0; i < json_string_length(valid); i++) {
    if (bytes[i] && strchr("<>&\"'", bytes[i]))
      buffer_format(out, "&#%d;", bytes[i]);
    else
      buffer_add_printable(out, (Str){bytes + i, 1});
  }
  json_decref(valid);
}

void markup_add_markdown_text(Buffer *out, const char *text) {
  for (; *text; text++) {
    buffer_add_text(out, strchr("\\`*_[]<>#|&!~$@", *text) ? "\\" : "");
    buffer_add_printable(out, *text == '\n' ? STR(" ") : (Str){text, 1});
  }
}

void markup_add_code_block(Buffer *out, const char *language, Str text) {
  size_t fence = 3;
  for (size_t i = 0, run = 0; i < text.length; i++) {
    run = text.data[i] == '`' ? run + 1 : 0;
    fence = run >= fence ? run + 1 : fence;
  }
  buffer_fill(out, '`', fence);
  buffer_format(out, "%s\n", language);
  buffer_add_printable(out, text);
  if (!str_ends_with(text, STR("\n")))
    buffer_add_char(out, '\n');
  buffer_fill(out, '`', fence);
  buffer_add_text(out, "\n\n");
}
