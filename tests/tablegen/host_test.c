// A forked llvm-tblgen gives each request the program's own outcome, whatever came before it.
#include "oracles/tablegen/host.h"
#include "tests/test.h"

TEST(forks_agree_with_the_program) {
  static const char *const BODIES[] = {"def First;", "def A;", "def A; def A;",
                                       "defvar x = !div(1, 0);", "def B { int n = i8.Size; }"};
  static const ToolStatus STATUSES[] = {TOOL_ACCEPTED, TOOL_ACCEPTED, TOOL_REJECTED, TOOL_CRASHED,
                                        TOOL_ACCEPTED};
  Arena arena = {0};
  Tools tools = {.limits.seconds = 60};
  assert_null(tools_choose(&arena, &(Names){0}, &(Names){0}, &tools));
  TblgenRequest request = {.backend = "-print-records", .name = "t.td"};
  VEC_PUSH(&arena, &request.includes,
           str_format(&arena, "%s/../include", tools.llvm.items->folder));
  TblgenHost host = {0};
  for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
    request.text = str_of(str_format(
        &arena, "// Case %zu\ninclude \"llvm/CodeGen/ValueTypes.td\"\n%s\n", i, BODIES[i]));
    Outcome forked;
    bool hosted =
        tblgen_host_run(&host, &arena, tools.llvm.items, tools.limits, &request, false, &forked);
    assert_int_equal(hosted, i > 0);
    if (!hosted)
      continue;
    TblgenRun run;
    assert_null(tblgen_start(&arena, tools.llvm.items, tools.limits, &request, &run));
    Outcome started = tblgen_finish(&arena, &run);
    assert_int_equal(started.status, STATUSES[i]);
    assert_int_equal(forked.status, STATUSES[i]);
    assert_true(str_equal(forked.artefact, started.artefact));
  }
  tblgen_host_close(&host);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(forks_agree_with_the_program)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
