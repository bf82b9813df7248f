// Runs the cases (see cases.h), and seeded mutations of them.
#include <stdlib.h>

#include "tests/mir/cases.h"
#include "tests/test.h"

static Str without_indentation(Arena *arena, Str text) {
  Buffer out = {.arena = arena};
  while (text.length) {
    buffer_add(&out, str_trim(str_cut(&text, '\n')));
    buffer_add_char(&out, '\n');
  }
  return buffer_str(&out);
}

// What is printed must read back as the same tree, and print the same again.
static bool round_trips(Arena *arena, const MirTree *tree, const MirVocabulary *vocabulary) {
  Str printed = print_tree(tree);
  Parsed again = parse_text(arena, printed, vocabulary);
  if (again.status == MIR_ACCEPTED && str_equal(outline_tree(tree), outline_tree(&again.tree)) &&
      str_equal(printed, print_tree(&again.tree)))
    return true;
  fprintf(stderr, "does not read back: %s\n%.*s", again.error.message, STR_ARG(printed));
  return false;
}

static bool holds(Arena *arena, const Case *test, const MirVocabulary *vocabulary) {
  Parsed parsed = parse_text(arena, test->file, vocabulary);
  bool is_bad = str_is(test->verb, "bad");
  Str actual = parsed.status != MIR_ACCEPTED ? str_of(parsed.error.message)
               : str_is(test->verb, "tree")  ? outline_tree(&parsed.tree)
                                             : print_tree(&parsed.tree);
  Str expected = test->expected;
  if (str_is(test->verb, "ok")) {
    actual = without_indentation(arena, actual);
    expected = without_indentation(arena, expected);
    expected.length -= str_ends_with(expected, STR(",\n"));
  }
  if (parsed.status != (is_bad ? MIR_REJECTED : MIR_ACCEPTED) || !str_contains(actual, expected)) {
    fprintf(stderr, "got: %.*s\n",
            STR_ARG(str_from(actual, actual.length > 300 ? actual.length - 300 : 0)));
    return false;
  }
  return is_bad || (round_trips(arena, &parsed.tree, vocabulary) &&
                    parse_text(arena, test->file, NULL).status == MIR_ACCEPTED);
}

TEST(each_case_holds) {
  Arena arena = {0};
  const MirVocabulary *vocabulary = read_toy_vocabulary(&arena);
  Cases cases = read_cases(&arena);
  int failures = 0;
  VEC_FOR (test, &cases)
    if (!holds(&arena, test, vocabulary)) {
      fprintf(stderr, "FAILED: %.*s\n\n", STR_ARG(test->line));
      failures++;
    }
  arena_free(&arena);
  assert_int_equal(failures, 0);
}

TEST(the_cases_reach_every_kind_of_node) {
  Arena arena = {0};
  const MirVocabulary *vocabulary = read_toy_vocabulary(&arena);
  Cases cases = read_cases(&arena);
  bool seen[MIR_KIND_COUNT] = {0};
  VEC_FOR (test, &cases) {
    Parsed parsed = parse_text(&arena, test->file, vocabulary);
    for (size_t i = 0; parsed.status == MIR_ACCEPTED && i < parsed.tree.nodes.count; i++)
      seen[parsed.tree.nodes.items[i].kind] = true;
  }
  arena_free(&arena);
  for (int kind = 0; kind < MIR_KIND_COUNT; kind++)
    if (!seen[kind])
      fail_msg("no valid case has a %s", mir_kinds[kind].name.data);
}

static size_t below(uint64_t *seed, size_t limit) {
  *seed = hash_combine(*seed, limit);
  return *seed % limit;
}

// Most changes fall after the module, which is the same in every case.
static size_t pick_position(uint64_t *seed, Str file) {
  const char *name = memmem(file.data, file.length, "name: f\n", 8);
  size_t first = name && below(seed, 8) ? (size_t)(name - file.data) : 0;
  return first + below(seed, file.length - first + 1);
}

static Str mutate(Arena *arena, uint64_t *seed, Str file, Str donor) {
  static const char bytes[] = " \n\r\t\0\xff\"'\\`%$@!&.,:;()<>{}[]-+=|#019x_";
  size_t start = pick_position(seed, file), end = start + below(seed, 2) * below(seed, 12);
  Buffer out = {.arena = arena};
  buffer_add(&out, str_slice(file, 0, start));
  if (below(seed, 2)) {
    Str piece = str_from(donor, pick_position(seed, donor));
    buffer_add(&out, str_slice(piece, 0, below(seed, (piece.length < 40 ? piece.length : 40) + 1)));
  } else if (below(seed, 2)) {
    buffer_add_char(&out, bytes[below(seed, sizeof bytes - 1)]);
  }
  if (end < file.length && below(seed, 30))
    buffer_add(&out, str_from(file, end));
  return buffer_str(&out);
}

TEST(a_mutant_is_rejected_with_a_place_or_round_trips) {
  Arena lasting = {0}, arena = {0};
  const MirVocabulary *toy = read_toy_vocabulary(&lasting);
  Cases cases = read_cases(&lasting);
  const char *setting = getenv("MIR_MUTANTS");
  size_t count = setting ? strtoul(setting, NULL, 10) : 10000, accepted = 0;
  uint64_t seed = 1;
  for (size_t i = 0; i < count; i++, arena_reset(&arena)) {
    Str file = cases.items[below(&seed, cases.count)].file;
    for (size_t changes = 1 + below(&seed, 2); changes--;)
      file = mutate(&arena, &seed, file, cases.items[below(&seed, cases.count)].file);
    const MirVocabulary *vocabulary = i % 2 ? toy : NULL;
    Parsed parsed = parse_text(&arena, file, vocabulary);
    accepted += parsed.status == MIR_ACCEPTED;
    if (parsed.status == MIR_ACCEPTED ? !round_trips(&arena, &parsed.tree, vocabulary)
                                      : *parsed.error.message && !parsed.error.line) {
      fwrite(file.data, 1, file.length, stderr);
      fail_msg("mutant %zu: %s", i, parsed.error.message);
    }
  }
  assert_in_range(accepted, count / 20, count / 2);
  arena_free(&arena);
  arena_free(&lasting);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_case_holds),
      cmocka_unit_test(the_cases_reach_every_kind_of_node),
      cmocka_unit_test(a_mutant_is_rejected_with_a_place_or_round_trips),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
