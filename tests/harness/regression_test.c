#include "tests/test.h"

#include "harness/campaign/regression.h"
#include "harness/markup.h"

static ReplayResult replay(const char *recorded, const char *blamed) {
  Arena arena = {0};
  Judgement judgement = {0};
  if (blamed)
    judgement_add(&arena, &judgement, VERDICT_CRASH, blamed, "cause");
  json_t *record = recorded ? json_loads(recorded, 0, NULL) : NULL;
  json_t *versions = json_pack("{ss}", "llvm", "22.1.8");
  ReplayResult result = regression_check(&arena, record, versions, &judgement, &(Finding){0});
  json_decref(record);
  json_decref(versions);
  arena_free(&arena);
  return result;
}

TEST(replay_names_who_changed) {
  const char *agreed = "{\"verdict\":\"same\"}";
  const char *old_crash =
      "{\"verdict\":\"crash\",\"blame\":[\"llvm\"],\"versions\":{\"llvm\":\"19\"}}";
  assert_int_equal(replay(agreed, NULL), REPLAY_HOLDS);
  assert_int_equal(replay(agreed, "ours"), REPLAY_OURS_REGRESSED);
  assert_int_equal(replay(agreed, "llvm"), REPLAY_CHANGED);
  assert_int_equal(replay(old_crash, "llvm"), REPLAY_HOLDS);
  assert_int_equal(replay(old_crash, "gas"), REPLAY_CHANGED);
  assert_int_equal(replay(old_crash, NULL), REPLAY_FIXED_UPSTREAM);
  assert_int_equal(replay(NULL, "llvm"), REPLAY_HOLDS);
  assert_int_equal(replay(NULL, "ours"), REPLAY_OURS_REGRESSED);
}

TEST(text_stays_text_in_markup) {
  Arena arena = {0};
  Buffer out = {.arena = &arena};
  markup_add_escaped(&out, STR("<a b=\"&\">\x01\0\xff"));
  assert_str(buffer_str(&out), "&#60;a b=&#34;&#38;&#34;&#62;??\\xff");
  out.count = 0;
  markup_add_code_block(&out, "asm", STR("````\n# no heading"));
  assert_str(buffer_str(&out), "`````asm\n````\n# no heading\n`````\n\n");
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(replay_names_who_changed),
      cmocka_unit_test(text_stays_text_in_markup),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
