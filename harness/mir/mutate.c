// Small changes to a MIR text: at random for the fuzzer, and towards a simpler one for the reducer.
#include <ctype.h>

#include "harness/mir/generate.h"

typedef struct Span {
  size_t start, end;
} Span;

typedef VEC(Span) Spans;

static bool is_word_byte(char c) {
  return isalnum((unsigned char)c) || (c && strchr("_-.$%@!&", c));
}

// Words, and single bytes of punctuation.
static Spans tokens_of(Arena *arena, Str text, Span within) {
  Spans tokens = {0};
  for (size_t start = within.start, end; start < within.end; start = end) {
    for (end = start + 1;
         end < within.end && is_word_byte(text.data[start]) && is_word_byte(text.data[end]);)
      end++;
    if (!isspace((unsigned char)text.data[start]))
      VEC_PUSH(arena, &tokens, (Span){start, end});
  }
  return tokens;
}

static Span line_around(Str text, size_t position) {
  const char *before = memrchr(text.data, '\n', position);
  const char *after = memchr(text.data + position, '\n', text.length - position);
  return (Span){before ? before + 1 - text.data : 0,
                after ? (size_t)(after + 1 - text.data) : text.length};
}

static size_t offset_after(Str text, const char *mark) {
  const char *found = strstr(text.data, mark);
  return found ? found - text.data + strlen(mark) : 0;
}

static Str slice(Str text, Span span) {
  return str_slice(text, span.start, span.end);
}

// The grammar's symbol for things like this token.
static const char *symbol_like(Str token) {
  switch (token.data[0]) {
  case '$':
    return "physical";
  case '%':
    return token.length > 1 && isdigit((unsigned char)token.data[1]) ? "virtual" : "address";
  case '!':
    return "node";
  }
  return isdigit((unsigned char)token.data[token.data[0] == '-']) ? "immediate"
         : isupper((unsigned char)token.data[0])                  ? "opcode"
                                                                  : "class";
}

Str mir_mutate(Arena *arena, Rng *rng, const MirStock *stock, Str text) {
  static const char *const INSERTIONS[] = {"flag", "use-flags", "def-flags", "memory-flags",
                                           "target-flags"};
  size_t first = offset_after(text, rng_one_in(rng, 4) ? "\nname:" : "\nbody:");
  Span line = line_around(text, first + rng_below(rng, text.length - first));
  Span other = line_around(text, first + rng_below(rng, text.length - first));
  Spans tokens = tokens_of(arena, text, line), others = tokens_of(arena, text, other);
  if (!tokens.count || !others.count)
    return text;
  Span span = RNG_PICK_VEC(rng, &tokens);
  Str piece = STR("");
  const char *after = "";
  switch (rng_below(rng, 10)) {
  case 0:
    break;
  case 1:
    span = line;
    break;
  case 2:
    span = (Span){line.start, line.start};
    piece = slice(text, other);
    break;
  case 3:
    span = (Span){line.end, line.end};
    piece = mir_generate_piece(arena, rng, stock, "line");
    break;
  case 4:
    piece = slice(text, RNG_PICK_VEC(rng, &others));
    break;
  case 5:
    span.end = span.start;
    piece = mir_generate_piece(arena, rng, stock, RNG_PICK(rng, INSERTIONS));
    after = " ";
    break;
  case 6:
    span.end = span.start;
    piece = mir_generate_piece(arena, rng, stock, "operand");
    after = ", ";
    break;
  default:
    piece = mir_generate_piece(arena, rng, stock, symbol_like(slice(text, span)));
  }
  return str_of(str_format(arena, "%.*s%.*s%s%s", (int)span.start, text.data, STR_ARG(piece), after,
                           text.data + span.end));
}

static void propose(Arena *arena, Simplifications *steps, size_t start, size_t end,
                    const char *replacement) {
  VEC_PUSH(arena, steps, (Simplification){start, end, str_of(replacement), NULL});
}

static bool is_among(Str text, Span token, const char *punctuation) {
  return text.data[token.start] && strchr(punctuation, text.data[token.start]);
}

// The token that ends the list item which goes on from `first`: a comma, a closing bracket or the
// end of the line.
static size_t item_end(Str text, const Spans *tokens, size_t first) {
  size_t depth = 0, next = first;
  for (; next < tokens->count && (depth || !is_among(text, tokens->items[next], ",)]}>")); next++)
    depth +=
        is_among(text, tokens->items[next], "([{<") - is_among(text, tokens->items[next], ")]}>");
  return next;
}

static void simplify_token(Arena *arena, Str text, const Spans *tokens, size_t index,
                           Simplifications *steps) {
  Span token = tokens->items[index];
  size_t end = item_end(text, tokens, index + 1), line_end = VEC_LAST(tokens).end;
  size_t before = index ? tokens->items[index - 1].end : token.start;
  size_t next = index + 1 < tokens->count ? tokens->items[index + 1].start : token.end;
  if (index)
    propose(arena, steps, before, line_end, "");
  if (is_among(text, token, "="))
    propose(arena, steps, tokens->items[0].start, next, "");
  if (is_among(text, token, "(") && end < tokens->count)
    propose(arena, steps, before, tokens->items[end].end, "");
  if (end > index + 1) {
    propose(arena, steps, before, tokens->items[end - 1].end, "");
    if (end + 1 < tokens->count && is_among(text, tokens->items[end], ","))
      propose(arena, steps, token.start, tokens->items[end + 1].start, "");
  }
  if (index + 1 < tokens->count)
    propose(arena, steps, token.start, tokens->items[index + 1].end, "");
  propose(arena, steps, token.start, next, "");
  if (next > token.end + 1)
    propose(arena, steps, token.end, next, " ");
  Str word = slice(text, token);
  if (isupper((unsigned char)word.data[0]) && word.length > strlen("KILL"))
    propose(arena, steps, token.start, token.end, "KILL");
  if (word.length > 1 && is_among(text, token, "$%@-0123456789"))
    propose(arena, steps, token.start, token.end, "1");
}

// Most lines of a long text go whole, so its tokens wait until then.
void mir_simplify(Arena *arena, const Case *input, Simplifications *steps) {
  enum { LONGEST_TO_SIMPLIFY = 16 * 1024 };
  Str text = input->text;
  for (size_t start = 0, end; (end = offset_after(str_from(text, start), "\n...\n")); start += end)
    propose(arena, steps, start, start + end, "");
  size_t name = offset_after(text, "\nname:");
  if (name)
    propose(arena, steps, 0, name, "name:");
  for (Span line = {0, 0}; line.end < text.length && text.length <= LONGEST_TO_SIMPLIFY;) {
    line = line_around(text, line.end);
    Spans tokens = tokens_of(arena, text, line);
    // A bundle gives way to its members.
    size_t inner = offset_after(str_from(text, line.end), "}\n");
    if (inner && str_ends_with(slice(text, line), STR("{\n"))) {
      Span last = line_around(text, line.end + inner - 1);
      VEC_PUSH(arena, steps,
               (Simplification){line.start, last.end, str_slice(text, line.end, last.start), NULL});
    }
    for (size_t i = 0; i < tokens.count; i++)
      simplify_token(arena, text, &tokens, i, steps);
  }
}
