// Loads a vocabulary as sorted lines, and finds names in them by bisection.
#include "impl/mir/vocabulary.h"

static int compare_lines(const void *a, const void *b) {
  return str_compare(*(const Str *)a, *(const Str *)b);
}

static Str next_line(Str *text) {
  Str line = str_cut(text, '\n');
  line.length -= line.length && line.data[line.length - 1] == '\r';
  return line;
}

const char *mir_vocabulary_read(Arena *arena, Str text, MirVocabulary *vocabulary) {
  str_consume(&text, STR("\xef\xbb\xbf"));
  *vocabulary = (MirVocabulary){.triple = next_line(&text)};
  if (!str_consume(&vocabulary->triple, STR(MIR_VOCABULARY_HEADING)))
    return "not a vocabulary; make one with `difftest mir --dump-target TRIPLE`";
  StrVec *lines = &vocabulary->lines;
  bool sorted = true;
  while (text.length) {
    Str line = next_line(&text);
    sorted = sorted && (!lines->count || str_compare(VEC_LAST(lines), line) <= 0);
    VEC_PUSH(arena, lines, line);
  }
  if (!sorted)
    VEC_SORT(lines, compare_lines);
  return NULL;
}

// Orders the first word of `line` against `word`, and drops it.
static int compare_word(Str *line, Str word) {
  return str_compare(str_cut(line, ' '), word);
}

// The first line that is not before the kind and the name.
static size_t lower_bound(const StrVec *lines, Str kind, Str name) {
  size_t low = 0, high = lines->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    Str line = lines->items[middle];
    int order = compare_word(&line, kind);
    if ((order ? order : compare_word(&line, name)) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

bool mir_vocabulary_find(const MirVocabulary *vocabulary, const char *kind, Str name, Str *fields) {
  size_t position = lower_bound(&vocabulary->lines, str_of(kind), name);
  if (position == vocabulary->lines.count)
    return false;
  Str line = vocabulary->lines.items[position];
  if (compare_word(&line, str_of(kind)) != 0 || compare_word(&line, name) != 0)
    return false;
  if (fields)
    *fields = line;
  return true;
}

bool mir_vocabulary_field(Str fields, const char *key, Str *value) {
  while (fields.length) {
    Str field = str_cut(&fields, ' ');
    if (str_is(str_cut(&field, '='), key)) {
      if (value)
        *value = field;
      return true;
    }
  }
  return false;
}
