// The reducer's steps for descriptions: a let, an item of a list, a word of an asm string. Each try
// reads Target.td, so the thousands of steps that suit other TableGen text would take minutes.
#include "harness/matcher/matcher.h"

static void add_cut(Arena *arena, Simplifications *steps, size_t start, size_t end) {
  if (start < end)
    VEC_PUSH(arena, steps, (Simplification){start, end, STR(""), NULL});
}

// The end of the item at `position`: the first of `stops` outside brackets and strings.
static size_t item_end(Str text, size_t position, const char *stops) {
  int depth = 0;
  for (bool quoted = false; position < text.length && text.data[position] != '\n'; position++) {
    char c = text.data[position];
    quoted ^= c == '"';
    if (quoted)
      continue;
    if (!depth && strchr(stops, c))
      break;
    depth += (c == '(' || c == '[') - (c == ')' || c == ']');
  }
  return position;
}

// (operator a, b) becomes a, and also b.
static void add_unwrappings(Arena *arena, Str text, size_t opener, Simplifications *steps) {
  size_t closer = item_end(text, opener + 1, ")");
  for (size_t start = item_end(text, opener + 1, " )"), end; start + 1 < closer; start = end) {
    end = item_end(text, start + 1, ",)");
    if (closer < text.length && end <= closer)
      VEC_PUSH(
          arena, steps,
          (Simplification){opener, closer + 1, str_trim(str_slice(text, start + 1, end)), NULL});
  }
}

void matcher_simplify(Arena *arena, const Case *input, Simplifications *steps) {
  Str text = input->text;
  for (size_t i = 0; i < text.length; i++) {
    if (!str_starts_with(str_from(text, i), STR(" let ")))
      continue;
    size_t end = item_end(text, i, ";");
    add_cut(arena, steps, i, end + (end < text.length));
  }
  bool quoted = false;
  for (size_t i = 0; i < text.length; i++) {
    Str rest = str_from(text, i);
    quoted = text.data[i] != '\n' && quoted != (text.data[i] == '"');
    if (quoted && text.data[i] == ' ')
      add_cut(arena, steps, i, i + 1 + strcspn(rest.data + 1, " \"\n"));
    else if (quoted)
      continue;
    else if (text.data[i] == ',')
      add_cut(arena, steps, i, item_end(text, i + 1, ",)]>;"));
    else if (str_starts_with(rest, STR(" { }")))
      VEC_PUSH(arena, steps, (Simplification){i, i + 4, STR(";"), NULL});
    else if (str_starts_with(rest, STR("(ins ")) || str_starts_with(rest, STR("(outs ")) ||
             text.data[i] == '[') {
      size_t start = i + (text.data[i] == '[' ? 1 : strcspn(rest.data, " "));
      size_t end = item_end(text, start, ",)]");
      add_cut(arena, steps, start, end + (text.data[end] == ','));
    } else if (text.data[i] == '(') {
      add_unwrappings(arena, text, i, steps);
    }
  }
}
