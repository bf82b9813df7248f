#include "harness/engine/mutator.h"

#include <ctype.h>

enum { POOL_SIZE = 32, USES_OF_POOL = 128 };

Mutator mutator_open(const Language *language, const Tools *tools, const CaseOptions *fixed) {
  return (Mutator){
      .session = session_open(language, tools), .fixed = fixed, .can_generate = language->generate};
}

void mutator_close(Mutator *mutator) {
  session_close(&mutator->session);
  arena_free(&mutator->arena);
}

Cases mutator_generate(Mutator *mutator, Arena *arena, Rng *rng, size_t count) {

  const Language *language = mutator->session.language;
  Cases cases = {0};
  // A generator that needs an oracle cannot work where no process may be started.
  if (mutator->can_generate)
    mutator->can_generate =
        !language->generate(mutator->session.state, arena, rng, mutator->fixed, count, &cases);
  VEC_FOR (input, &cases)
    *input = case_standalone(arena, language, input);
  return cases;
}

static bool is_word_character(char c) {
  return isalnum((unsigned char)c) || (c && strchr("_.$%!@", c));
}

Str next_token(Str *rest) {
  size_t start = 0;
  while (start < rest->length && isspace((unsigned char)rest->data[start]))
    start++;
  size_t end = start;
  while (end < rest->length && is_word_character(rest->data[end]))
    end++;
  end += end == start && end < rest->length;
  Str token = str_slice(*rest, start, end);
  *rest = str_from(*rest, end);
  return token;
}

static Str body_of(Str text) {
  return str_from(text, first_line_length(text));
}

static Str pick_lines(Rng *rng, Str text) {
  size_t start = rng_below(rng, text.length + 1);
  while (start && text.data[start - 1] != '\n')
    start--;
  Str rest = str_from(text, start);
  do
    str_cut(&rest, '\n');
  while (rest.length && rng_one_in(rng, 2));
  return str_slice(text, start, text.length - rest.length);
}

static int token_class(Str token) {
  unsigned char first = token.length ? (unsigned char)token.data[0] : 0;
  return isdigit(first) ? '0' : isalpha(first) ? 'a' : first;
}

// With `like`, only a token that begins as that one does.
static Str pick_token(Rng *rng, Str text, const Str *like) {
  Str chosen = str_slice(text, 0, 0), rest = text;
  size_t seen = 0;
  for (Str token; (token = next_token(&rest)).length;)
    if ((!like || token_class(token) == token_class(*like)) && rng_one_in(rng, ++seen))
      chosen = token;
  return chosen;
}

static Str replace(Arena *arena, Str text, Str part, Str replacement) {
  size_t start = (size_t)(part.data - text.data);
  Buffer result = {.arena = arena};
  buffer_add(&result, str_slice(text, 0, start));
  buffer_add(&result, replacement);
  buffer_add(&result, str_from(text, start + part.length));
  return (Str){buffer_text(&result), result.count};
}

static Str boundary_number(Arena *arena, Rng *rng) {
  uint64_t number = (uint64_t)1 << rng_below(rng, 64);
  Buffer text = {.arena = arena};
  buffer_add_uint(&text, number + rng_below(rng, 3) - 1);
  return buffer_str(&text);
}

Str mutator_mutate(Mutator *mutator, Arena *arena, Rng *rng, Str input) {
  if (mutator->uses++ % USES_OF_POOL == 0) {
    arena_reset(&mutator->arena);
    mutator->pool = mutator_generate(mutator, &mutator->arena, rng, POOL_SIZE);
  }
  input.data = input.length ? input.data : "";
  Str donor =
      mutator->pool.count && !rng_one_in(rng, 4) ? RNG_PICK_VEC(rng, &mutator->pool).text : input;
  Str body = body_of(input), lines = pick_lines(rng, body), nothing = str_slice(lines, 0, 0);
  Str token = pick_token(rng, lines, NULL);
  switch (rng_below(rng, 12)) {
  case 0:
    return replace(arena, input, input, donor);
  case 1: // its options
    return replace(arena, input, str_slice(input, 0, input.length - body.length),
                   str_slice(donor, 0, first_line_length(donor)));
  case 2:
  case 3:
    return replace(arena, input, nothing, body_of(donor));
  case 4:
    return replace(arena, input, nothing, pick_lines(rng, body_of(donor)));
  case 5:
    return replace(arena, input, lines, pick_lines(rng, body_of(donor)));
  case 6:
    return replace(arena, input, lines, nothing);
  case 7:
    token = pick_token(rng, body, &STR("0"));
    return replace(arena, input, token, boundary_number(arena, rng));
  case 8:
    return replace(arena, input, token, pick_token(rng, body_of(donor), NULL));
  default:
    return replace(arena, input, token, pick_token(rng, body_of(donor), &token));
  }
}
