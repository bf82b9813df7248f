// The generator's cases are repeatable, free of the grammar's notation, and wide.
#include "harness/asm/generate.h"
#include "harness/asm/operands.h"
#include "impl/support/map.h"
#include "tests/test.h"

enum { BATCHES = 24, BATCH_SIZE = 8192 };

static const CaseOptions ANY_TARGET;

static Cases batch_of(Arena *arena, uint64_t seed, const CaseOptions *fixed, size_t count) {
  Cases cases = {0};
  assert_null(asm_generate(arena, &(Rng){seed}, fixed, count, &cases));
  assert_int_equal(cases.count, count);
  return cases;
}

static bool has_notation(Str text) {
  for (const char *at = text.data; (at = strchr(at, '<')); at++) {
    size_t name = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_");
    if (name && at[1 + name] == '>')
      return true;
  }
  return strpbrk(text.data, "{}") || strstr(text.data, " ; ");
}

TEST(a_seed_gives_the_same_cases) {
  Arena arena = {0};
  Cases first = batch_of(&arena, 7, &ANY_TARGET, 2049),
        again = batch_of(&arena, 7, &ANY_TARGET, 2049);
  for (size_t i = 0; i < first.count; i++)
    assert_string_equal(first.items[i].text.data, again.items[i].text.data);
  arena_free(&arena);
}

TEST(a_named_target_is_the_only_one) {
  Arena arena = {0};
  Cases cases = batch_of(&arena, 1, &(CaseOptions){.cpu = "mips3", .abi = "n32"}, 4096);
  VEC_FOR (input, &cases) {
    assert_string_equal(input->options->cpu, "mips3");
    assert_null(input->options->ase);
  }
  arena_free(&arena);
}

TEST(every_kind_of_construct_is_written) {
  static const char *const WANTED[] = {
      ".abicalls", ".align",    ".ascii",       ".cfi_offset", ".comm",   ".cpload",
      ".cpsetup",  ".dword",    ".else",        ".ent",        ".fill",   ".gpword",
      ".hidden",   ".ifdef",    ".irp",         ".loc",        ".macro",  ".module",
      ".option",   ".previous", ".pushsection", ".reloc",      ".rept",   ".section",
      ".type",     ".uleb128",  ".weak",        "%got_page",   "%neg",    "%tlsgd",
      "1f",        "2b",        "micromips",    "noat",        "reorder", "_gp_disp"};
  Arena lasting = {0};
  Map words = {0};
  size_t alone = 0;
  for (uint64_t seed = 0; seed < BATCHES; seed++) {
    Arena arena = {0};
    Cases cases = batch_of(&arena, seed, &ANY_TARGET, BATCH_SIZE);
    VEC_FOR (input, &cases) {
      if (has_notation(input->text))
        fail_msg("notation is left in:\n%s", input->text.data);
      alone += input->alone;
      Str rest = input->alone ? input->text : STR("");
      for (Token token; (token = operands_next(&rest)).kind != TOKEN_END;)
        intern(&lasting, &words, token.text);
    }
    arena_free(&arena);
  }
  for (size_t i = 0; i < COUNT_OF(WANTED); i++)
    if (!map_find(&words, str_of(WANTED[i])))
      fail_msg("no program has %s", WANTED[i]);
  assert_in_range(100 * alone / ((size_t)BATCHES * BATCH_SIZE), 2, 4);
  arena_free(&lasting);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_seed_gives_the_same_cases),
                                     cmocka_unit_test(a_named_target_is_the_only_one),
                                     cmocka_unit_test(every_kind_of_construct_is_written)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
