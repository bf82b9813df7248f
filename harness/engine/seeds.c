#include "harness/engine/seeds.h"

#include <ctype.h>
#include <inttypes.h>

#include "harness/engine/target.h"
#include "impl/support/file.h"
#include "impl/support/map.h"
#include "oracles/folder.h"

enum { GENERATED_ROUNDS = 16, CASES_IN_ROUND = 8, MOST_WORDS = 2000, LONGEST_WORD = 32 };

static void add_stored(Arena *arena, const Language *language, const char *folder, Cases *cases) {
  Names paths = {0};
  folder_list(arena, folder, &paths);
  VEC_FOR (path, &paths) {
    Case input;
    if (language_takes(language, *path) && !case_load(arena, *path, &(CaseOptions){0}, &input) &&
        language_of(&input) == language)
      VEC_PUSH(arena, cases, (Case){.text = input.text});
  }
}

static void add_words(Map *known, Str text, Buffer *dictionary) {
  for (Str word; (word = next_token(&text)).length && known->entries.count < MOST_WORDS;) {
    bool numbered =
        isdigit((unsigned char)word.data[0]) || isdigit((unsigned char)word.data[word.length - 1]);
    if (word.length < 3 || word.length > LONGEST_WORD || numbered || map_find(known, word))
      continue;
    map_entry(dictionary->arena, known, word);
    buffer_format(dictionary, "\"%.*s\"\n", STR_ARG(word));
  }
}

const char *seed_name(Arena *arena, const Language *language, Str text) {
  return str_format(arena, "%016" PRIx64 "%s", str_hash(text), language->endings[0]);
}

int seeds_write(Arena *arena, const Session *session, const CaseOptions *fixed, Rng *rng,
                const char *corpus, const char *folder) {
  const Language *language = session->language;
  Cases cases = {0}, generated = {0};
  add_stored(arena, language, data_path(arena, "corpus"), &cases);
  size_t stored = cases.count;
  if (corpus)
    add_stored(arena, language, corpus, &cases);
  // New seeds on each start would make the corpus grow without showing anything new.
  Cases *home = cases.count == stored ? &cases : &generated;
  Mutator mutator = mutator_open(language, session->tools, fixed);
  for (int round = 0; round < GENERATED_ROUNDS; round++) {
    Cases fresh = mutator_generate(&mutator, arena, rng, CASES_IN_ROUND);
    VEC_FOR (input, &fresh)
      VEC_PUSH(arena, home, *input);
  }
  mutator_close(&mutator);

  const char *seeds = path_join(arena, folder, "seeds");
  int error = folder_make(arena, seeds);
  Map words = {0};
  Buffer dictionary = {.arena = arena};
  VEC_FOR (input, &generated)
    add_words(&words, input->text, &dictionary);
  for (size_t i = 0; i < cases.count && !error; i++) {
    Str text = cases.items[i].text;
    add_words(&words, text, &dictionary);
    if (text.length <= LONGEST_ENGINE_INPUT)
      error = file_write(path_join(arena, seeds, seed_name(arena, language, text)), text);
  }
  return error ? error
               : file_write(path_join(arena, folder, "dictionary"), buffer_str(&dictionary));
}
