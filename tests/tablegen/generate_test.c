// The generator is worth running: most programs are valid, and between them use every operator.
#include "harness/tablegen/generate.h"
#include "harness/tablegen/tokens.h"
#include "impl/tablegen/operator.h"
#include "impl/tablegen/tablegen.h"
#include "tests/test.h"

enum { PROGRAMS = 500 };

TEST(most_programs_are_valid_and_use_every_operator) {
  Arena arena = {0}, lasting = {0};
  Rng rng = {1};
  Names operators = {0};
  size_t valid = 0;
  for (size_t i = 0; i < PROGRAMS; i++, arena_reset(&arena)) {
    SourceSet sources = {.arena = &arena};
    const char *problem;
    Source *source = source_add(&sources, "t.td", tablegen_generate(&arena, &rng), &problem);
    if (td_parse(source, &(TdOptions){0}, &(Diagnostics){.sources = &sources})) {
      valid++;
      tokens_add_operators(&lasting, source->text, &operators);
    }
  }
  assert_in_range(valid, PROGRAMS * 2 / 3, PROGRAMS * 9 / 10);
  for (size_t op = 0; op < TD_OP_COUNT; op++)
    if (TD_OPERATORS[op].name &&
        !names_contain(&operators, str_format(&arena, "!%s", TD_OPERATORS[op].name)))
      fail_msg("no valid program has !%s", TD_OPERATORS[op].name);
  arena_free(&arena);
  arena_free(&lasting);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(most_programs_are_valid_and_use_every_operator),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
