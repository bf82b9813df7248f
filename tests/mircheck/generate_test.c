// The grammar is whole, most of its cases parse, and none finds fault with ours.
#include "tests/test.h"

#include "harness/mir/generate.h"
#include "harness/mir/grammar.h"
#include "harness/mir/mir.h"
#include "harness/session.h"

// AMDGPU has names of every kind but this one.
#define KIND_OF_OTHER_TARGETS "bitmask-flag"

static void every_symbol_is_defined(void **state) {
  (void)state;
  Arena arena = {0};
  MirHost *host = mir_host_open(&arena, "amdgcn-amd-amdhsa", (Limits){0});
  assert_null(host->problem);
  const MirStock *stock = mir_stock_make(&arena, &host->vocabulary);
  Names defined = {0};
  VEC_PUSH(&arena, &defined, KIND_OF_OTHER_TARGETS);
  for (const MirRule *rule = MIR_GRAMMAR; rule->name; rule++)
    assert_true(names_add(&arena, &defined, rule->name));
  VEC_FOR (entry, &stock->symbols.entries) {
    const char *name = str_copy(&arena, entry->key);
    if (!names_contain(&defined, name) &&
        !mir_generate_piece(&arena, &(Rng){1}, stock, name).length)
      fail_msg("nothing defines %s", name);
  }
  mir_host_close(host);
  arena_free(&arena);
}

static void most_cases_parse_and_none_blames_ours(void **state) {
  (void)state;
  enum { COUNT = 1000 };
  Arena arena = {0};
  Tools tools = {0};
  assert_null(tools_choose(&arena, &(Names){0}, &(Names){0}, &tools));
  Session session = session_open(&MIR_LANGUAGE, &tools);
  Cases cases = {0};
  CaseOptions options = {.triple = "mips-linux-gnu"};
  assert_null(mir_generate(session.state, &arena, &(Rng){1}, &options, COUNT, &cases));
  const Judgement *judgements = session_judge(&session, &arena, JUDGE_QUICK, cases.items, COUNT);
  size_t same = 0;
  for (size_t i = 0; i < COUNT; i++) {
    if (judgement_blames(&judgements[i], "ours"))
      fail_msg("ours is blamed for\n%s", cases.items[i].text.data);
    same += judgement_verdict(&judgements[i]) == VERDICT_SAME;
  }
  assert_in_range(same, COUNT / 5, COUNT - COUNT / 10);
  session_close(&session);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_symbol_is_defined),
                                     cmocka_unit_test(most_cases_parse_and_none_blames_ours)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
