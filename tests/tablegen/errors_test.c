// Bad input gets a located message, and never a crash or a hang.
#include "impl/support/file.h"
#include "impl/tablegen/tablegen.h"
#include "oracles/folder.h"
#include "tests/test.h"

static int include_itself(void *text, Arena *arena, const char *path, Str *contents) {
  if (strcmp(path, "self.td") != 0)
    return file_read(arena, path, contents);
  *contents = str_of(text);
  return 0;
}

// Each of `expected` is in the rendered diagnostics, in this order.
static void expect_errors(Arena *arena, const char *text, TdOptions options,
                          const char *const *expected) {
  SourceSet sources = {.arena = arena, .reader = {include_itself, (void *)text}};
  Diagnostics diagnostics = {.sources = &sources};
  const char *problem;
  if (td_parse(source_add(&sources, "t.td", str_of(text), &problem), &options, &diagnostics))
    fail_msg("accepted: %.200s", text);
  Buffer out = {.arena = arena};
  VEC_FOR (diagnostic, &diagnostics)
    diagnostic_render(diagnostic, &out);
  for (const char *rest = buffer_text(&out); *expected; expected++)
    if (!(rest = strstr(rest, *expected)))
      fail_msg("%.200s\nlacks: %s\nin: %s", text, *expected, out.items);
}

#define EXPECT_ERRORS(arena, text, ...) \
  expect_errors(arena, text, (TdOptions){0}, (const char *[]){__VA_ARGS__, NULL})

// A line of the table is `input => message`.
TEST(each_limit_in_the_table) {
  Arena arena = {0};
  Str table;
  assert_int_equal(file_read(&arena, "limits.txt", &table), 0);
  while (table.length) {
    char *line = str_copy(&arena, str_cut(&table, '\n')), *arrow = strstr(line, " => ");
    *arrow = '\0';
    EXPECT_ERRORS(&arena, line, arrow + strlen(" => "), "^\n");
  }
  arena_free(&arena);
}

// Each file ends in `// => message`.
TEST(each_error_in_the_corpus) {
  Arena arena = {0};
  Names paths = {0};
  assert_int_equal(folder_list(&arena, "../../corpus/tablegen/errors", &paths), 0);
  VEC_FOR (path, &paths) {
    Str text;
    assert_int_equal(file_read(&arena, *path, &text), 0);
    Str message = str_trim(str_of(strstr(text.data, "// => ") + strlen("// => ")));
    EXPECT_ERRORS(&arena, text.data, str_copy(&arena, message), "^\n");
  }
  arena_free(&arena);
}

TEST(errors_show_the_chain_of_instantiations) {
  Arena arena = {0};
  EXPECT_ERRORS(&arena,
                "class Share<int n> { int part = !div(60, n); }\n"
                "multiclass Inner<int n> { def _x { int own = n; int got = Share<own>.part; } }\n"
                "multiclass Outer<int n> { defm _in : Inner<!sub(n, 1)>; }\n"
                "defm Top : Outer<1>;\n",
                "t.td:2:59: error: division by zero, in field 'part' of 'anonymous_0'",
                "t.td:1:26: note: the field is declared here",
                "t.td:2:31: note: in field 'got' of 'Top_in_x'",
                "t.td:3:38: note: instantiated by this defm",
                "t.td:4:12: note: instantiated by this defm");
  arena_free(&arena);
}

TEST(failed_assertions_do_not_stop_the_run) {
  Arena arena = {0};
  EXPECT_ERRORS(&arena, "assert 0, \"one\"; assert 0, \"two\";", "failed: one", "failed: two");
  arena_free(&arena);
}

TEST(nesting_is_limited) {
  static const char *const OPENINGS[][2] = {
      {"defvar x = ", "!not("},      {"defvar x = ", "["},  {"defvar x = ", "\"a\" # "},
      {"def a; defvar x = ", "(a "}, {"def A { ", "list<"}, {"", "if 1 then "},
      {"", "let a = 1 in {"}};
  Arena arena = {0};
  for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) {
    Buffer text = {.arena = &arena};
    buffer_add_text(&text, OPENINGS[i][0]);
    for (size_t depth = 0; depth < 100000; depth++)
      buffer_add_text(&text, OPENINGS[i][1]);
    EXPECT_ERRORS(&arena, buffer_text(&text), "the limit of 4000");
  }
  EXPECT_ERRORS(&arena, "include \"self.td\"", "includes nest deeper than the limit of 200");
  arena_free(&arena);
}

TEST(work_and_memory_are_limited) {
  Arena arena = {.limit = 8 << 20};
  expect_errors(&arena, "foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in {}",
                (TdOptions){.step_limit = 100000}, (const char *[]){"limit of 100000 steps", NULL});
  EXPECT_ERRORS(&arena, "foreach i = 0...999 in foreach j = 0...999 in def;", "the limit is 8 MiB");
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_limit_in_the_table),
      cmocka_unit_test(each_error_in_the_corpus),
      cmocka_unit_test(errors_show_the_chain_of_instantiations),
      cmocka_unit_test(failed_assertions_do_not_stop_the_run),
      cmocka_unit_test(nesting_is_limited),
      cmocka_unit_test(work_and_memory_are_limited),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
