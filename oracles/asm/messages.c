// Reads diagnostics of the form NAME:LINE[:COLUMN]: SEVERITY: MESSAGE, which all the tools use.
#include "oracles/asm/assembler.h"

typedef struct Message {
  Str file, severity, text;
  uint32_t line, column;
} Message;

static bool is_the_input(Str file) {
  return str_is(file, ASM_INPUT_NAME) || str_is(file, "{standard input}") ||
         str_ends_with(file, STR(ASM_INPUT_FILE));
}

// Takes "NUMBER:" from the front.
static uint32_t take_number(Str *text) {
  uint32_t number = 0;
  size_t at = 0;
  for (; at < text->length && text->data[at] >= '0' && text->data[at] <= '9'; at++)
    number = number * 10 + (uint32_t)(text->data[at] - '0');
  if (!at || at == text->length || text->data[at] != ':')
    return 0;
  *text = str_from(*text, at + 1);
  return number;
}

static Message parse_message(Str line) {
  Message message = {.file = str_cut(&line, ':')};
  if (str_is(message.file, "error") || str_is(message.file, "Error") ||
      str_is(message.file, "Fatal error"))
    return (Message){.severity = message.file, .text = str_trim(line)};
  message.line = take_number(&line);
  message.column = take_number(&line);
  message.text = str_trim(line);
  message.severity = str_cut(&line, ':');
  message.severity = str_trim(message.severity);
  if (line.length && !str_starts_with(message.severity, STR("Internal error")))
    message.text = str_trim(line);
  return message;
}

static bool is_error(const Message *message) {
  return str_is(message->severity, "error") || str_is(message->severity, "Error") ||
         str_is(message->severity, "Fatal error") ||
         str_starts_with(message->severity, STR("Internal error"));
}

AsmErrors assembler_errors(Arena *arena, Str messages) {
  AsmErrors errors = {0};
  uint32_t included_at = 0;
  bool after_error = false;
  while (messages.length) {
    Str line = str_cut(&messages, '\n');
    bool is_inclusion = str_consume(&line, STR("Included from "));
    Message message = parse_message(line);
    uint32_t input_line = is_the_input(message.file) ? message.line : 0;
    if (is_inclusion) {
      included_at = input_line ? input_line : included_at;
    } else if (is_error(&message)) {
      AsmError error = {.line = input_line ? input_line : included_at,
                        .column = input_line ? message.column : 0,
                        .message = message.text};
      if (!error.line && message.line)
        error.file = message.file;
      VEC_PUSH(arena, &errors, error);
      included_at = 0;
      after_error = true;
    } else if (str_is(message.severity, "note") || str_is(message.severity, "Info")) {
      // The notes that lead out of nested macros end at the outermost call.
      bool leads_out =
          str_contains(message.text, STR("macro")) || str_contains(message.text, STR("included"));
      if (after_error && input_line && leads_out)
        VEC_LAST(&errors).line = input_line;
    } else if (str_is(message.severity, "warning") || str_is(message.severity, "Warning")) {
      included_at = 0;
      after_error = false;
    }
  }
  return errors;
}
