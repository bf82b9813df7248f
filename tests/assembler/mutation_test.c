// Damaged programs never crash the assembler. It answers with an error or with a well-formed
// object, and gives the same answer twice.
#include <glob.h>
#include <stdlib.h>

#include "impl/support/file.h"
#include "impl/support/map.h"
#include "tests/assembler/run.h"
#include "tests/test.h"

enum { USUAL_CASES = 2000, MOST_LINES = 24 };

static const char *const FLAGS[] = {
    "-mips32r2", "-mips32r2 -KPIC -EL -Z", "-64 -mips64r2 -KPIC --gdwarf-5",
    "-mips1 -Z", "-n32 -mips64r6 -Z -L",   "-mips32r2 -mmicromips --relax-branch -Z",
};

static const char *const WORDS[] = {
    ".",
    ",",
    "(",
    ")",
    "\"",
    "'",
    "\\",
    ";",
    ":",
    "=",
    "-",
    "/*",
    "\n",
    "0",
    "1f",
    "1b",
    "$4",
    "65536",
    "0x7fffffff",
    "-0x8000000000000000",
    "start",
    "outside",
    " - .",
    " + 1",
    "\n1: ",
    "\n.bss\n",
    "\n.text\n",
    "\n.struct 4\n",
    "\n.previous\n",
    "\n.subsection 3\n",
    "\nb 1f\n",
    "\nla $4, start\n",
    "\njal start\n",
    "\n.set micromips\n",
    "\n.align 3\n",
    "\n.altmacro\n",
};

static size_t below(uint64_t *seed, size_t bound) {
  return hash_combine(0, ++*seed * 0x9e3779b97f4a7c15) % bound;
}

static StrVec read_lines(Arena *arena) {
  StrVec lines = {0};
  glob_t found;
  assert_int_equal(glob("../../corpus/asm/seeds/{general,mips}/*.s", GLOB_BRACE, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    Str text;
    assert_int_equal(file_read(arena, found.gl_pathv[i], &text), 0);
    while (text.length)
      VEC_PUSH(arena, &lines, str_cut(&text, '\n'));
  }
  globfree(&found);
  return lines;
}

// Mostly runs of neighbouring lines, some with a piece replaced.
static Str damaged_program(Arena *arena, const StrVec *lines, uint64_t *seed) {
  Buffer text = {.arena = arena};
  size_t next = below(seed, lines->count);
  for (size_t count = 1 + below(seed, MOST_LINES); count--; next++) {
    next = below(seed, 6) ? next % lines->count : below(seed, lines->count);
    Str line = lines->items[next];
    if (!below(seed, 5)) {
      size_t start = below(seed, line.length + 1),
             end = start + below(seed, line.length - start + 1);
      buffer_add(&text, str_slice(line, 0, start));
      if (below(seed, 20))
        buffer_add_text(&text, WORDS[below(seed, COUNT_OF(WORDS))]);
      else
        buffer_add_char(&text, (char)below(seed, 256));
      line = str_from(line, below(seed, 2) ? start : end);
    }
    buffer_add(&text, line);
    buffer_add_char(&text, '\n');
  }
  return str_slice(buffer_str(&text), 0, text.count - below(seed, 2));
}

TEST(damaged_programs_get_an_answer) {
  Arena lasting = {0}, arena = {0};
  StrVec lines = read_lines(&lasting);
  const char *asked = getenv("DIFFTEST_CASES");
  size_t cases = asked ? strtoul(asked, NULL, 10) : USUAL_CASES, accepted = 0;
  uint64_t seed = 1;
  for (size_t i = 0; i < cases; i++) {
    Str text = damaged_program(&arena, &lines, &seed);
    const char *flags = FLAGS[i % COUNT_OF(FLAGS)];
    Run run = run_assembler(&arena, flags, text), again = run_assembler(&arena, flags, text);
    if (!str_equal(run.object, again.object) || !str_equal(run.messages, again.messages))
      fail_msg("two answers with %s for:\n%.*s", flags, STR_ARG(text));
    if (run.object.length)
      assert_true(section_in_hex(&arena, run.object, ".shstrtab").length);
    accepted += !run.diagnostics.errors;
    arena_reset(&arena);
  }
  assert_in_range(accepted, cases / 20, cases - cases / 20);
  arena_free(&arena);
  arena_free(&lasting);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_programs_get_an_answer)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
