#include "tests/test.h"

#include "impl/support/diagnostic.h"
#include "impl/support/map.h"
#include "impl/support/spelling.h"

static void allocate_for_ever(void *arena) {
  for (;;)
    arena_alloc(arena, 1000);
}

TEST(an_arena_stops_at_its_limit) {
  Arena arena = {.limit = 1 << 20};
  assert_int_equal(arena_run(&arena, allocate_for_ever, &arena), ARENA_EXHAUSTED);
  assert_in_range(arena.reserved, 1 << 19, 1 << 20);
  assert_string_equal(str_format(&arena, "room for %d", 1), "room for 1");
  arena_free(&arena);
}

TEST(a_map_keeps_every_key_in_order) {
  Arena arena = {0};
  Map map = {0};
  for (int i = 0; i < 5000; i++) {
    char *key = str_format(&arena, "key%d", i);
    map_put(&arena, &map, str_of(key), key);
  }
  assert_string_equal(map_get(&map, STR("key4321")), "key4321");
  assert_null(map_find(&map, STR("key5000")));
  assert_str(map.entries.items[77].key, "key77");
  arena_free(&arena);
}

TEST(a_caret_lines_up_after_a_byte_order_mark_tabs_and_utf8) {
  Arena arena = {0};
  SourceSet sources = {.arena = &arena};
  Diagnostics diagnostics = {.sources = &sources};
  const char *problem = NULL;
  source_add(&sources, "first.s", STR("nop\n"), &problem);
  Source *source = source_add(&sources, "a.s", STR("\xef\xbb\xbfnop\r\n\té\x1b x\r\n"), &problem);
  Location location = source_location(source, strchr(source->text.data, 'x'));
  Buffer text = {.arena = &arena};
  diagnostic_render(diagnose(&diagnostics, SEVERITY_ERROR, location, "bad %d", 7), &text);
  assert_str(buffer_str(&text), "a.s:2:6: error: bad 7\n\té? x\n\t   ^\n");
  assert_null(source_add(&sources, "b.s", STR("\xff\xfen\0"), &problem));
  assert_non_null(strstr(problem, "UTF-16"));
  arena_free(&arena);
}

TEST(the_closest_name_is_suggested) {
  Suggestion suggestion = {.word = STR("adiu")};
  suggestion_offer(&suggestion, STR("syscall"));
  assert_str(suggestion.best, "");
  suggestion_offer(&suggestion, STR("add"));
  suggestion_offer(&suggestion, STR("addiu"));
  assert_str(suggestion.best, "addiu");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_arena_stops_at_its_limit),
      cmocka_unit_test(a_map_keeps_every_key_in_order),
      cmocka_unit_test(a_caret_lines_up_after_a_byte_order_mark_tabs_and_utf8),
      cmocka_unit_test(the_closest_name_is_suggested),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
