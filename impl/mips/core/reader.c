// Cuts input into statements. A statement is copied out with blanks in place of its block comments,
// so a column in the copy is a column in the source.
#include <stdlib.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "impl/mips/core/state.h"

enum { CHUNK = 32, CONSUMED_STEP = 256 << 10 };

Input *input_push(Assembler *as, InputKind kind) {
  Core *core = as->core;
  if (core->input_depth++ > LIMIT_INPUT_DEPTH)
    fatal(as, "macros, repeats and included files are nested deeper than the limit of %d",
          LIMIT_INPUT_DEPTH);
  Input *outer = core->input;
  if (outer && !outer->inner)
    outer->inner = ARENA_NEW(as->arena, Input);
  Input *input = core->input = outer ? outer->inner : &core->outermost;
  input->outer = outer;
  input->kind = kind;
  input->call = as->location;
  input->source = NULL;
  input->macro = outer ? outer->macro : NULL;
  input->repeats_left = 0;
  input->conditions = core->conditions.count;
  input->expansion.arena = as->arena;
  input->expansion.count = 0;
  return input;
}

void input_push_source(Assembler *as, const Source *source) {
  Input *input = input_push(as, INPUT_FILE);
  Str text = source->text;
  input->source = source;
  input->start = input->at = text.data;
  input->end = text.data + text.length;
  if (!input->outer)
    as->core->consumed = text.data;
  Str trimmed = str_trim(text);
  if (!memchr(text.data, '\n', text.length) && memchr(trimmed.data, '\r', trimmed.length)) {
    report(as, SEVERITY_ERROR, source->start,
           "the lines of this file end in a lone carriage return; save it with LF or CRLF");
    input->at = input->end;
  }
}

void input_pop(Assembler *as) {
  as->core->input = as->core->input->outer;
  as->core->input_depth--;
}

static bool is_special(char c) {
  return c == '\n' || c == ';' || c == '#' || c == '"' || c == '\'' || c == '/' || c == '\0';
}

#ifdef __SSE2__
// Copies 16 bytes, and gives a bit for each that is special.
static inline uint64_t copy_and_mark(char *to, const char *at) {
  __m128i bytes = _mm_loadu_si128((const __m128i *)at);
  _mm_storeu_si128((__m128i *)to, bytes);
#define IS(vector, c) _mm_cmpeq_epi8(vector, _mm_set1_epi8(c))
  __m128i ends = _mm_or_si128(_mm_or_si128(IS(bytes, '\n'), IS(bytes, ';')), IS(bytes, '\0'));
  __m128i hash_or_quote = IS(_mm_or_si128(bytes, _mm_set1_epi8('"' ^ '#')), '#');
  __m128i slash_or_tick = IS(_mm_or_si128(bytes, _mm_set1_epi8('\'' ^ '/')), '/');
#undef IS
  return (uint64_t)_mm_movemask_epi8(
      _mm_or_si128(ends, _mm_or_si128(hash_or_quote, slash_or_tick)));
}
#endif

// Copies up to CHUNK bytes, and says how many come before the first special one.
static inline size_t copy_ordinary(char *to, const char *at, const char *end) {
#ifdef __SSE2__
  if (end - at >= CHUNK)
    return (size_t)__builtin_ctzll(copy_and_mark(to, at) | copy_and_mark(to + 16, at + 16) << 16 |
                                   1ULL << CHUNK);
#endif
  size_t count = 0;
  for (; count < CHUNK && at + count < end && !is_special(at[count]); count++)
    to[count] = at[count];
  return count;
}

static const char *line_end(const char *at, const char *end) {
  const char *newline = memchr(at, '\n', (size_t)(end - at));
  return newline ? newline : end;
}

// Notes `# 12 "file"`, from just after the `#`.
static void note_line_marker(Assembler *as, const char *at, const char *end) {
  Core *core = as->core;
  Str rest = str_trim((Str){at, (size_t)(end - at)});
  if (!rest.length || !char_is(rest.data[0], CHAR_DIGIT))
    return;
  Str number = str_cut(&rest, ' ');
  Location next_line = source_location(core->input->source, end) + 1;
  if (strspn(number.data, "0123456789") != number.length || !str_consume(&rest, STR("\"")) ||
      (core->markers.count && VEC_LAST(&core->markers).next_line >= next_line))
    return;
  VEC_PUSH(as->arena, &core->markers,
           (LineMarker){next_line, (uint32_t)strtoul(number.data, NULL, 10),
                        str_copy(as->arena, str_cut(&rest, '"'))});
}

// The end of the string or character constant at `at`. Neither goes past its line.
static const char *quoted_end(const char *at, const char *end) {
  char quote = *at++;
  bool more = true;
  while (more && at < end && *at != '\n' && *at && (quote == '\'' || *at != '"')) {
    at += *at == '\\' && at + 1 < end && at[1] != '\n' && at[1] ? 2 : 1;
    more = quote == '"';
  }
  return at + (at < end && *at == quote);
}

static const char *blank_out_comment(Assembler *as, const char *at, const char *end) {
  const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
  const Input *input = as->core->input;
  if (!close)
    report(as, SEVERITY_WARNING, input->source ? source_location(input->source, at) : input->call,
           "this comment is never closed");
  const char *after = close ? close + 2 : end;
  buffer_fill(&as->core->statement, ' ', (size_t)(after - at));
  return after;
}

// Goes on from a byte that may be special. Returns what follows, and says if the statement is over.
static const char *take_special(Assembler *as, const char *at, const char *end, bool *over) {
  Core *core = as->core;
  char next = at + 1 < end ? at[1] : '\0';
  if (*at == '#' || (*at == '/' && next == '/')) {
    const Input *input = core->input;
    const char *newline = line_end(at, end);
    if (*at == '#' && input->source && (at == input->start || at[-1] == '\n'))
      note_line_marker(as, at + 1, newline);
    *over = true;
    return newline + (newline < end);
  }
  if (*at == '/' && next == '*')
    return blank_out_comment(as, at, end);
  *over = *at == ';' || *at == '\0';
  if (*over)
    return at + 1;
  const char *after = *at == '"' || *at == '\'' ? quoted_end(at, end) : at + 1;
  buffer_add_bytes(&core->statement, at, (size_t)(after - at));
  return after;
}

bool read_statement(Assembler *as) {
  Core *core = as->core;
  Input *input = core->input;
  const char *at = input->at, *end = input->end;
  if (at == end)
    return false;
  if (input == &core->outermost && at - core->consumed > CONSUMED_STEP) {
    if (as->options->text_consumed)
      as->options->text_consumed((Str){core->consumed, (size_t)(at - core->consumed)});
    core->consumed = at;
  }
  at += *at == '\t';
  core->raw = at;
  core->adds_data = false;
  Buffer *text = &core->statement;
  text->count = 0;
  for (bool over = false;;) {
    VEC_RESERVE(as->arena, text, CHUNK + 1 + STATEMENT_SLACK);
    if (over)
      break;
    size_t count = copy_ordinary(text->items + text->count, at, end);
    text->count += count;
    at += count;
    if (at == end)
      break;
    if (*at == '\n') {
      at++;
      break;
    }
    if (count < CHUNK)
      at = take_special(as, at, end, &over);
  }
  text->count -= text->count && text->items[text->count - 1] == '\r';
  text->items[text->count] = '\0';
  input->at = at;
  return true;
}
