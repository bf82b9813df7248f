// LLVM goes over a body twice, for the labels and then for the instructions, and stops at its first
// error. So an error planted before the culprit prevents the failure, and one after it does not.
#include "harness/mir/failure.h"

#include <ctype.h>

#include "oracles/mir/protocol.h"

typedef struct Search {
  Arena *arena;
  MirHost *host;
  Str text;
  MirPace pace;
} Search;

// An open comment or string takes the rest of its line.
static size_t word_length(Str line) {
  static const char *const BRACKETS[][2] = {
      {"/*", "*/"}, {"<mcsymbol ", ">"}, {"\"", "\""}, {"`", "`"}};
  size_t length = 0;
  do {
    Str rest = str_from(line, length++);
    for (size_t i = 0; i < COUNT_OF(BRACKETS); i++)
      if (str_consume(&rest, str_of(BRACKETS[i][0]))) {
        const char *close = memmem(rest.data, rest.length, BRACKETS[i][1], strlen(BRACKETS[i][1]));
        return close ? (size_t)(close - line.data) + strlen(BRACKETS[i][1]) : line.length;
      }
  } while (length < line.length && !strchr(" ,()", line.data[length]) && line.data[0] != '(' &&
           !str_starts_with(str_from(line, length), STR("/*")));
  return length;
}

static StrVec words_of_bodies(Arena *arena, Str text, bool with_labels) {
  StrVec words = {0};
  for (bool inside = false; text.length;) {
    Str line = str_cut(&text, '\n');
    if (str_trim(line).length && line.data[0] != ' ')
      inside = str_is(str_trim(str_cut(&line, ':')), "body");
    else if (inside && (with_labels || !str_starts_with(str_trim(line), STR("bb."))))
      while ((line = str_trim(line)).length && line.data[0] != ';') {
        VEC_PUSH(arena, &words, str_slice(line, 0, word_length(line)));
        line = str_from(line, VEC_LAST(&words).length);
      }
  }
  return words;
}

static bool still_fails(const Search *search, const char *place, const char *error) {
  Str before = str_slice(search->text, 0, place - search->text.data);
  Buffer text = {.arena = search->arena};
  buffer_add(&text, before);
  buffer_add_text(&text, error + (place[-1] == ' ')); // keeps the line's indentation
  buffer_add(&text, str_from(search->text, before.length));
  MirReading reading = {0};
  mir_host_read(search->host, search->arena,
                &(MirRequest){buffer_str(&text), MIR_TASK_READ, search->pace, &reading}, 1);
  return reading.end >= READING_CRASH;
}

// The position of the first word after which the error comes too late, or the number of words.
static size_t first_fatal_word(const Search *search, StrVec words, const char *error) {
  size_t low = 0, high = words.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (still_fails(search, words.items[middle].data + words.items[middle].length, error))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

// A keyword or a prefix, with N for a number: `%stack.N`. Of other words, only the first sign.
static const char *construct_of(Arena *arena, Str word) {
  if (str_starts_with(word, STR("/*")))
    return "a comment";
  if (word.data[0] == '.')
    return "a dot";
  size_t length = 1;
  while (length < word.length &&
         (islower((unsigned char)word.data[length]) || strchr("-_.", word.data[length])))
    length++;
  if (length < word.length && isdigit((unsigned char)word.data[length]))
    return str_format(arena, "%.*sN", (int)length, word.data);
  return islower((unsigned char)word.data[0])   ? str_copy(arena, str_slice(word, 0, length))
         : isalnum((unsigned char)word.data[0]) ? "an opcode or a number"
                                                : str_copy(arena, str_slice(word, 0, 1));
}

// The top-level key that the line is under, unless it is a body.
static const char *key_above(Arena *arena, Str text, uint32_t wanted) {
  Str key = {0};
  for (uint32_t number = 1; number <= wanted && text.length; number++) {
    Str line = str_cut(&text, '\n');
    if (line.length && isalpha((unsigned char)line.data[0]))
      key = str_trim(str_cut(&line, ':'));
  }
  return key.length && !str_is(key, "body") ? str_copy(arena, key) : NULL;
}

static MirCulprit culprit_at(const Search *search, Str word) {
  uint32_t line = 1;
  for (const char *at = search->text.data; at != word.data; at++)
    line += *at == '\n';
  return (MirCulprit){construct_of(search->arena, word), line};
}

MirCulprit mir_find_culprit(Arena *arena, MirHost *host, Str text, MirPace pace,
                            uint32_t our_line) {
  static const char *const STOPS_PASS[] = {" ? ", " = = "};
  Search search = {arena, host, text, pace};
  for (size_t pass = 0; pass < COUNT_OF(STOPS_PASS); pass++) {
    StrVec words = words_of_bodies(arena, text, !pass);
    size_t fatal = first_fatal_word(&search, words, STOPS_PASS[pass]);
    if (fatal < words.count && !still_fails(&search, words.items[fatal].data, STOPS_PASS[pass]))
      return culprit_at(&search, words.items[fatal]);
    if (!fatal)
      break; // it fails before this pass
    if (pass)
      return (MirCulprit){"the end of a block", culprit_at(&search, words.items[fatal - 1]).line};
  }
  return (MirCulprit){key_above(arena, text, our_line), our_line};
}
