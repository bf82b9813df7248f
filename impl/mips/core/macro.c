// `.macro`, `.rept`, `.irp` and `.irpc`. A body is cut once into text and slots for arguments.
#include "impl/mips/core/state.h"

// What an expansion costs beyond its text, so that empty ones reach the limit too.
enum { COST_OF_A_CALL = 16 };
enum { SLOT_NONE = -1, SLOT_ALL_CALLS = -2, SLOT_OWN_CALLS = -3 };

typedef struct Parameter {
  Str name, preset;
  bool required, takes_rest;
} Parameter;

typedef struct Segment {
  Str text;
  ptrdiff_t slot; // what follows the text: a parameter's number, or a SLOT_
} Segment;

typedef struct Macro {
  const char *title;         // for messages
  VEC(Parameter) parameters; // the declared ones, then those of LOCAL lines
  size_t declared;
  Map positions; // of the parameters, counted from 1
  Buffer body;
  VEC(Segment) segments;
  bool cut_for_alternate;
  uint64_t calls;
} Macro;

static int nesting_change(Str word, bool in_macro) {
  if (in_macro)
    return is_in_any_case(word, ".macro") - is_in_any_case(word, ".endm") -
           is_in_any_case(word, ".endmacro");
  static const char *const OPENERS[] = {".rept", ".rep", ".irp", ".irpc", ".irep", ".irepc"};
  for (size_t i = 0; i < COUNT_OF(OPENERS); i++)
    if (is_in_any_case(word, OPENERS[i]))
      return 1;
  return -is_in_any_case(word, ".endr");
}

// Reads up to the matching `.endm` or `.endr`. Gives the text as it stands in the input, and adds
// its statements to `body` if there is one. The statement that `cursor` was in is gone afterwards.
static bool read_body(Assembler *as, Cursor *cursor, bool in_macro, Buffer *body, Str *raw) {
  Core *core = as->core;
  const char *start = core->input->at;
  cursor->at = "";
  for (size_t depth = 1; read_statement(as);) {
    Str text = buffer_str(&core->statement), word = scan_directive(&(Cursor){text.data});
    depth += word.length ? (size_t)nesting_change(word, in_macro) : 0;
    if (!depth)
      text.length = (size_t)(word.data - text.data);
    *raw = (Str){start, (size_t)(core->raw - start) + text.length};
    text = str_trim(text);
    if (body && text.length) {
      buffer_add(body, text);
      buffer_add_char(body, '\n');
    }
    if (!depth)
      return true;
  }
  report(as, SEVERITY_ERROR, as->location, "this has no '%s'", in_macro ? ".endm" : ".endr");
  return false;
}

static ptrdiff_t parameter_named(const Macro *macro, Str name) {
  if (!macro->positions.entries.count) // `.irp` has one parameter, and no table
    return macro->parameters.count && str_equal(macro->parameters.items[0].name, name) ? 0
                                                                                       : SLOT_NONE;
  return (ptrdiff_t)(uintptr_t)map_get(&macro->positions, name) - 1;
}

static void add_parameter(Assembler *as, Macro *macro, Parameter parameter) {
  VEC_PUSH(as->arena, &macro->parameters, parameter);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds numbers.
  map_put(as->arena, &macro->positions, parameter.name, (void *)macro->parameters.count);
}

static Str name_at(const char *at) {
  Cursor cursor = {at};
  return char_is(*at, CHAR_NAME_START) ? cursor_word(&cursor) : (Str){at, 0};
}

// `LOCAL a, b` gives each name a label of its own in every expansion. Returns the line's end.
static const char *declare_locals(Assembler *as, Macro *macro, const char *at) {
  Cursor cursor = {at};
  do {
    Str name = cursor_word(&cursor);
    if (name.length && parameter_named(macro, name) == SLOT_NONE)
      add_parameter(as, macro, (Parameter){.name = name});
  } while (cursor_accept(&cursor, ','));
  return cursor.at;
}

// If something at `at` is to be replaced, gives its slot and returns its end; else returns NULL.
static const char *find_slot(Assembler *as, Macro *macro, const char *at, ptrdiff_t *slot) {
  bool alternate = as->core->alternate_macros, marked = *at == '\\' || *at == '&';
  *slot = SLOT_NONE;
  if (*at == '\\' && (at[1] == '@' || at[1] == '+')) {
    *slot = at[1] == '@' ? SLOT_ALL_CALLS : SLOT_OWN_CALLS;
    return at + 2;
  }
  if (*at == '\\' && at[1] == '(' && at[2] == ')')
    return at + 3;
  if (!marked && (!alternate || (at > macro->body.items && char_is(at[-1], CHAR_NAME))))
    return NULL;
  Str name = name_at(at + marked);
  const char *end = name.data + name.length;
  if (!marked && macro != as->core->loop && (at == macro->body.items || at[-1] == '\n') &&
      is_in_any_case(name, "local") && char_is(*end, CHAR_BLANK))
    return declare_locals(as, macro, end);
  *slot = name.length ? parameter_named(macro, name) : SLOT_NONE;
  return *slot == SLOT_NONE ? NULL : end + (*at != '\\' && *end == '&' && *at == '&');
}

static void cut_body(Assembler *as, Macro *macro) {
  const char *text = buffer_text(&macro->body), *at = text;
  macro->segments.count = 0;
  macro->cut_for_alternate = as->core->alternate_macros;
  while (*at) {
    ptrdiff_t slot;
    const char *end = find_slot(as, macro, at, &slot);
    if (!end) {
      at++;
      continue;
    }
    VEC_PUSH(as->arena, &macro->segments, (Segment){{text, (size_t)(at - text)}, slot});
    // In the alternate syntax an `&` after a name only ends it.
    at = text = end + (macro->cut_for_alternate && slot >= 0 && *end == '&');
  }
  VEC_PUSH(as->arena, &macro->segments, (Segment){{text, (size_t)(at - text)}, SLOT_NONE});
}

static void expand(Assembler *as, Macro *macro, const Str *arguments, Input *input) {
  Buffer *out = &input->expansion;
  size_t size = COST_OF_A_CALL + macro->parameters.count;
  VEC_FOR (segment, &macro->segments)
    size += 1 + segment->text.length + (segment->slot >= 0 ? arguments[segment->slot].length : 0);
  charge_expansion(as, 1, size);
  VEC_FOR (segment, &macro->segments) {
    buffer_add(out, segment->text);
    if (segment->slot >= 0)
      buffer_add(out, arguments[segment->slot]);
    else if (segment->slot != SLOT_NONE)
      buffer_add_uint(out, segment->slot == SLOT_ALL_CALLS ? as->core->macro_calls : macro->calls);
  }
  macro->calls++;
  input->start = input->at = buffer_text(out);
  input->end = input->start + out->count;
}

static Input *push_expansion(Assembler *as, const Macro *macro) {
  Input *input = input_push(as, INPUT_MACRO);
  input->macro = macro->title;
  input->start = input->at = input->end = "";
  return input;
}

static bool parse_arguments(Assembler *as, const Macro *macro, Cursor *cursor, Str *arguments) {
  bool named = false;
  for (size_t next = 0; cursor_peek(cursor); cursor_accept(cursor, ',')) {
    Str name = name_at(cursor->at);
    ptrdiff_t position = (ptrdiff_t)next++;
    if (name.length && name.data[name.length] == '=' && name.data[name.length + 1] != '=') {
      position = parameter_named(macro, name);
      if (position == SLOT_NONE)
        return error_at(as, NULL, "%s has no parameter '%.*s'", macro->title, STR_ARG(name));
      cursor->at += name.length + 1;
      named = true;
    } else if (named) {
      return error_at(as, NULL, "an argument without a name cannot follow one with a name");
    }
    if ((size_t)position >= macro->declared)
      return error_at(as, NULL, "too many arguments: %s takes %zu", macro->title, macro->declared);
    arguments[position] = macro->parameters.items[position].takes_rest ? cursor_rest(cursor)
                                                                       : parse_argument(as, cursor);
  }
  return true;
}

static bool fill_in_arguments(Assembler *as, const Macro *macro, Str *arguments) {
  for (size_t i = 0; i < macro->parameters.count; i++) {
    const Parameter *parameter = &macro->parameters.items[i];
    if (i >= macro->declared)
      arguments[i] = str_of(str_format(as->arena, ".LL%04zx", ++as->core->macro_locals));
    else if (!arguments[i].length && parameter->required)
      return error_at(as, NULL, "%s needs an argument for '%.*s'", macro->title,
                      STR_ARG(parameter->name));
    else if (!arguments[i].length)
      arguments[i] = parameter->preset;
  }
  return true;
}

static uint8_t filter_bit(Str name) {
  return (uint8_t)((name.data[0] | ' ') * 37 + (name.data[name.length - 1] | ' ') * 5 +
                   (name.data[name.length / 2] | ' ') + name.length * 64);
}

// Names of macros ignore case. The result is valid until the next string is parsed.
static Str macro_key(Assembler *as, Str name) {
  Buffer *key = &as->core->string;
  key->count = 0;
  char *lower = buffer_extend(key, name.length);
  for (size_t i = 0; i < name.length; i++)
    lower[i] = char_lower(name.data[i]);
  return buffer_str(key);
}

bool macro_call(Assembler *as, Str name, Cursor *cursor) {
  Core *core = as->core;
  uint8_t bit = filter_bit(name);
  if (!(core->macro_filter[bit / 64] >> bit % 64 & 1))
    return false;
  Macro *macro = map_get(&core->macros, macro_key(as, name));
  if (!macro)
    return false;
  if (!macro->segments.count || macro->cut_for_alternate != core->alternate_macros)
    cut_body(as, macro);
  VEC_RESERVE(as->arena, &core->arguments, macro->parameters.count + 1);
  Str *arguments = memset(core->arguments.items, 0, macro->parameters.count * sizeof(Str));
  if (parse_arguments(as, macro, &(Cursor){squeeze_blanks(as, cursor->at)}, arguments) &&
      fill_in_arguments(as, macro, arguments))
    expand(as, macro, arguments, push_expansion(as, macro));
  core->macro_calls++;
  return true;
}

static Str lasting(Assembler *as, Str text) {
  return (Str){str_copy(as->arena, text), text.length};
}

static bool parse_parameters(Assembler *as, Cursor *cursor, Macro *macro) {
  for (; cursor_peek(cursor); cursor_accept(cursor, ',')) {
    Parameter parameter = {.name = lasting(as, name_at(cursor->at))};
    cursor->at += parameter.name.length;
    if (!parameter.name.length)
      return error_at(as, NULL, "expected the name of a parameter at '%s'", cursor->at);
    if (parameter_named(macro, parameter.name) != SLOT_NONE)
      return error_at(as, NULL, "two parameters are named '%s'", parameter.name.data);
    if (macro->declared && VEC_LAST(&macro->parameters).takes_rest)
      return error_at(as, NULL, "only the last parameter can be ':vararg'");
    if (cursor_accept(cursor, ':')) {
      parameter.required = cursor_accept_word(cursor, "req");
      parameter.takes_rest = !parameter.required && cursor_accept_word(cursor, "vararg");
      if (!parameter.required && !parameter.takes_rest)
        return error_at(as, NULL, "expected 'req' or 'vararg' after '%s:'", parameter.name.data);
    }
    if (cursor_accept(cursor, '='))
      parameter.preset = lasting(as, parse_argument(as, cursor));
    add_parameter(as, macro, parameter);
    macro->declared++;
  }
  return true;
}

static Macro *new_macro(Assembler *as, const char *title) {
  Macro *macro = ARENA_NEW(as->arena, Macro);
  macro->title = title;
  macro->body.arena = as->arena;
  return macro;
}

static bool define(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  Core *core = as->core;
  Cursor header = {squeeze_blanks(as, cursor->at)};
  Str name = name_at(header.at), key = name.length ? lasting(as, macro_key(as, name)) : name, raw;
  Macro *macro = new_macro(as, str_format(as->arena, "macro '%.*s'", STR_ARG(name)));
  header.at += name.length;
  cursor_accept(&header, ',');
  bool good = name.length ? parse_parameters(as, &header, macro)
                          : error_at(as, cursor->at, "expected the name of the macro");
  if (good && map_get(&core->macros, key))
    good = error_at(as, NULL, "%s is already defined", macro->title);
  if (good && key.data[0] == '.' && directive_exists(str_from(key, 1)))
    warning_at(as, NULL, "'%s' is a directive, so this macro can never be called", key.data);
  if (!read_body(as, cursor, true, &macro->body, &raw) || !good)
    return false;
  charge_expansion(as, 1, sizeof *macro + macro->parameters.count * sizeof(Parameter));
  map_put(as->arena, &core->macros, key, macro);
  uint8_t bit = filter_bit(key);
  core->macro_filter[bit / 64] |= 1ULL << bit % 64;
  return true;
}

static bool purge(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  do {
    Str name;
    if (!parse_name(as, cursor, &name))
      return false;
    MapEntry *entry = map_find(&as->core->macros, macro_key(as, name));
    if (entry && entry->value)
      entry->value = NULL;
    else
      warning_at(as, name.data, "there is no macro '%.*s'", STR_ARG(name));
  } while (cursor_accept(cursor, ','));
  return true;
}

// The body is read again where it stands, so its errors point at their own lines.
static bool repeat(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  const char *start = cursor->at;
  int64_t count = 0;
  bool good = parse_constant(as, cursor, &count) && expect_end(as, cursor) &&
              (count >= 0 || error_at(as, start, "the count cannot be negative"));
  Str body;
  if (!read_body(as, cursor, false, NULL, &body) || !good)
    return false;
  if (!count || !str_trim(body).length)
    return true;
  charge_expansion(as, (uint64_t)count, body.length);
  Input *input = input_push(as, INPUT_REPEAT);
  input->source = input->outer->source;
  input->start = input->at = body.data;
  input->end = body.data + body.length;
  input->repeats_left = (uint64_t)count - 1;
  return true;
}

static void expand_characters(Assembler *as, Macro *loop, const char *at, Input *input) {
  for (bool quoted = false; *at; at++) {
    if (*at == '"')
      quoted = !quoted;
    else if (quoted || *at != ' ')
      expand(as, loop, &(Str){at, 1}, input);
  }
}

static bool iterate(Assembler *as, Cursor *cursor, int by_character) {
  Core *core = as->core;
  if (!core->loop)
    core->loop = new_macro(as, "a loop");
  Macro *loop = core->loop;
  Cursor values = {squeeze_blanks(as, cursor->at)};
  Str name = name_at(values.at), raw;
  bool good = name.length || error_at(as, cursor->at, "expected the name of the loop's variable");
  loop->body.count = loop->parameters.count = loop->calls = 0;
  if (!read_body(as, cursor, false, &loop->body, &raw) || !good)
    return false;
  VEC_PUSH(as->arena, &loop->parameters, (Parameter){.name = name});
  cut_body(as, loop);
  values.at += name.length;
  cursor_accept(&values, ',');
  Input *input = push_expansion(as, loop);
  if (by_character && cursor_peek(&values)) {
    expand_characters(as, loop, values.at, input);
    return true;
  }
  do {
    Str value = parse_argument(as, &values);
    expand(as, loop, &value, input);
    cursor_accept(&values, ',');
  } while (cursor_peek(&values));
  return true;
}

static bool leave(Assembler *as, Cursor *cursor, int unused) {
  (void)cursor, (void)unused;
  Input *input = as->core->input;
  if (input->kind == INPUT_FILE) {
    warning_at(as, NULL, "there is no macro to leave");
    return true;
  }
  conditions_close(as, false);
  input->at = input->end;
  input->repeats_left = 0;
  return true;
}

static bool stray_end(Assembler *as, Cursor *cursor, int unused) {
  (void)cursor, (void)unused;
  warning_at(as, NULL, "nothing is open for this to end");
  return true;
}

static bool choose_syntax(Assembler *as, Cursor *cursor, int alternate) {
  (void)cursor;
  as->core->alternate_macros = alternate;
  return true;
}

const Directive MACRO_DIRECTIVES[] = {
    {"macro", define, 0},
    {"purgem", purge, 0},
    {"exitm", leave, 0},
    {"mexit", leave, 0},
    {"rept", repeat, 0},
    {"rep", repeat, 0},
    {"irp", iterate, false},
    {"irep", iterate, false},
    {"irpc", iterate, true},
    {"irepc", iterate, true},
    {"endm", stray_end, 0},
    {"endr", stray_end, 0},
    {"altmacro", choose_syntax, true},
    {"noaltmacro", choose_syntax, false},
    {NULL, NULL, 0},
};
