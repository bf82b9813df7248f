// Where a campaign spends its effort: which cases it skips, and which candidates it takes first.
#include "harness/campaign/backlog.h"
#include "harness/campaign/thinning.h"
#include "tests/test.h"

static const CaseOptions NO_OPTIONS;

static Case case_of(const char *text) {
  return (Case){.text = str_of(text), .options = &NO_OPTIONS};
}

static size_t kept_of_800(const Thinning *thinning, const char *text) {
  Arena arena = {0};
  Cases cases = {0};
  for (int i = 0; i < 800; i++)
    VEC_PUSH(&arena, &cases, case_of(text));
  thinning_apply(thinning, &(Rng){1}, false, &cases);
  arena_free(&arena);
  return cases.count;
}

TEST(cases_like_known_ones_are_thinned_until_one_differs) {
  static Thinning thinning;
  Case known = case_of("bge $4,0x1f,c0_17\n");
  for (int i = 0; i < 8; i++)
    thinning_note(&thinning, &known, true);
  assert_int_equal(kept_of_800(&thinning, known.text.data), 800);
  for (int i = 0; i < 1000; i++)
    thinning_note(&thinning, &known, true);
  assert_in_range(kept_of_800(&thinning, "bge $t0,7,c0_4000\n"), 60, 140);
  assert_int_equal(kept_of_800(&thinning, "bgt $4,0x1f,c0_17\n"), 800);
  assert_int_equal(kept_of_800(&thinning, "bge $4,$5,c0_17\n"), 800);
  thinning_note(&thinning, &known, false);
  assert_int_equal(kept_of_800(&thinning, known.text.data), 800);
}

TEST(a_backlog_thins_only_the_cases_that_are_judged_alone) {
  static Thinning thinning;
  Arena arena = {0};
  Cases cases = {0};
  for (int i = 0; i < 800; i++)
    VEC_PUSH(&arena, &cases, (Case){.text = STR("nop\n"), .alone = i % 2});
  thinning_apply(&thinning, &(Rng){1}, false, &cases);
  assert_int_equal(cases.count, 800);
  thinning_apply(&thinning, &(Rng){1}, true, &cases);
  assert_in_range(cases.count, 460, 540);
  arena_free(&arena);
}

static void meet(Backlog *backlog, Verdict verdict, const char *cause, int times) {
  Finding finding = {.verdict = verdict, .cause = cause};
  Case longer = case_of("the longer case"), shorter = case_of(cause);
  backlog_add(backlog, &longer, &finding);
  assert_true(backlog_improve(backlog, &shorter, finding_hash(&finding)));
  for (int i = 2; i < times; i++)
    backlog_improve(backlog, &longer, finding_hash(&finding));
}

TEST(the_backlog_gives_each_kind_a_start_and_then_the_commonest) {
  Arena arena = {0};
  Backlog backlog = {0};
  meet(&backlog, VERDICT_ACCEPTANCE, "g", 5);
  meet(&backlog, VERDICT_ACCEPTANCE, "f", 40);
  meet(&backlog, VERDICT_DIFFERS, "e", 2);
  meet(&backlog, VERDICT_ACCEPTANCE, "d", 50);
  meet(&backlog, VERDICT_ACCEPTANCE, "c", 60);
  meet(&backlog, VERDICT_ACCEPTANCE, "b", 70);
  meet(&backlog, VERDICT_CRASH, "a", 8);
  Candidates taken = backlog_take(&backlog, &arena, 6);
  assert_int_equal(taken.count, 6);
  for (size_t i = 0; i < taken.count; i++)
    assert_int_equal(taken.items[i].reduction.input.text.data[0], "abcdef"[i]);
  assert_int_equal(backlog.waiting, 1);
  assert_false(
      backlog_improve(&backlog, &taken.items[0].reduction.input, taken.items[0].reduction.hash));
  backlog_free(&backlog);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cases_like_known_ones_are_thinned_until_one_differs),
      cmocka_unit_test(a_backlog_thins_only_the_cases_that_are_judged_alone),
      cmocka_unit_test(the_backlog_gives_each_kind_a_start_and_then_the_commonest)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
