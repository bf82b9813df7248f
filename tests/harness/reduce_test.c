#include "tests/test.h"

#include "harness/reduce.h"

// A stand-in language: a line "open" followed later by "close" is one fault, and "other" another.
static void judge(void *session, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                  Judgement *judgements) {
  (void)mode;
  ++*(size_t *)session;
  for (size_t i = 0; i < count; i++) {
    const char *open = strstr(cases[i].text.data, "open\n");
    if (open && strstr(open, "close"))
      judgement_add(arena, &judgements[i], VERDICT_WRONG_CODE, "llvm", "pair");
    if (str_contains(cases[i].text, STR("other")))
      judgement_add(arena, &judgements[i], VERDICT_CRASH, "llvm", "other");
  }
}

static void simplify(Arena *arena, const Case *input, Simplifications *steps) {
  for (size_t i = 0; i < input->text.length; i++)
    if (input->text.data[i] == '!')
      VEC_PUSH(arena, steps, (Simplification){.start = i, .end = i + 1});
  if (input->options->pic)
    VEC_PUSH(arena, steps, (Simplification){.options = ARENA_NEW(arena, CaseOptions)});
}

static const Language STAND_IN = {.judge = judge, .simplify = simplify};

static uint64_t hash_of(Arena *arena, Verdict verdict, const char *tool, const char *cause) {
  return finding_hash(judgement_add(arena, &(Judgement){0}, verdict, tool, cause));
}

TEST(each_reduction_keeps_its_own_cause) {
  Arena arena = {0};
  Buffer text = {.arena = &arena};
  for (int line = 0; line < 2000; line++)
    buffer_format(&text,
                  line == 77     ? "open\n"
                  : line == 900  ? "other\n"
                  : line == 1500 ? "close!!\n"
                                 : "line %d\n",
                  line);
  Case input = {.text = {buffer_text(&text), text.count}, .options = &(CaseOptions){.pic = true}};
  Reduction reductions[] = {{input, hash_of(&arena, VERDICT_WRONG_CODE, "llvm", "pair")},
                            {input, hash_of(&arena, VERDICT_CRASH, "llvm", "other")}};
  size_t batches = 0;
  Session session = {.language = &STAND_IN, .state = &batches};
  assert_true(reduce_all(&session, &arena, JUDGE_QUICK, reductions, 2, 0));
  assert_str(reductions[0].input.text, "open\nclose\n");
  assert_str(reductions[1].input.text, "other\n");
  assert_false(reductions[0].input.options->pic);
  assert_in_range(batches, 1, 100);
  arena_free(&arena);
}

TEST(a_reduction_past_its_deadline_keeps_the_input) {
  Arena arena = {0};
  Reduction reduction = {{.text = STR("x\nother\n"), .options = &(CaseOptions){0}},
                         hash_of(&arena, VERDICT_CRASH, "llvm", "other")};
  Session session = {.language = &STAND_IN, .state = &(size_t){0}};
  assert_false(reduce_all(&session, &arena, JUDGE_QUICK, &reduction, 1, clock_seconds() - 1));
  assert_str(reduction.input.text, "x\nother\n");
  arena_free(&arena);
}

TEST(a_signature_ignores_the_version_but_not_the_tool) {
  Arena arena = {0};
  uint64_t llvm = hash_of(&arena, VERDICT_CRASH, "llvm", "x");
  assert_int_equal(llvm, hash_of(&arena, VERDICT_CRASH, "llvm-19", "x"));
  assert_int_not_equal(llvm, hash_of(&arena, VERDICT_CRASH, "gas", "x"));
  const Finding *finding = judgement_add(&arena, &(Judgement){0}, VERDICT_CRASH, "gas", "../A b/");
  assert_true(str_starts_with(str_of(finding_signature(&arena, finding)), STR("crash-gas-a-b-")));
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_reduction_keeps_its_own_cause),
      cmocka_unit_test(a_reduction_past_its_deadline_keeps_the_input),
      cmocka_unit_test(a_signature_ignores_the_version_but_not_the_tool),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
