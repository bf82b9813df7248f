// The hosted LLVM is set up as llvm-mc is, and every tool's errors are traced to their lines.
#include "oracles/asm/assembler.h"
#include "tests/test.h"

static Outcome run(Assembler *assembler, Arena *arena, const AsmJob *job) {
  AsmRun started = assembler_start(assembler, arena, job);
  Outcome outcome = assembler_finish(assembler, arena, &started);
  assert_null(started.problem);
  return outcome;
}

static Assemblers open_all(Arena *arena) {
  Tools tools = {.limits.seconds = 60};
  assert_null(tools_choose(arena, &(Names){0}, &(Names){0}, &tools));
  return assemblers_open(arena, &tools);
}

TEST(worker_writes_what_llvm_mc_writes) {
  static const AsmTargetNames TARGETS[] = {
      {.pic = true},
      {.abi = "n32", .pic = true},
      {.abi = "n32", .endian = "little"},
      {.abi = "n64", .endian = "little", .no_abicalls = true},
      {.cpu = "mips32r6", .ase = "msa,crc"},
      {.cpu = "mips2", .fp = "xx"},
      {.ase = "micromips", .fp = "soft"},
  };
  Str text = STR(".file 1 \"dir\" \"a.c\"\n.cfi_startproc\n.loc 1 2\nla "
                 "$4,x\n.cfi_endproc\n.data\nx: .gpword x\n");
  Arena arena = {0};
  Assemblers all = open_all(&arena);
  for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
    AsmTarget target;
    assert_null(asm_target_parse(&arena, TARGETS[i], &target));
    for (int print = 0; print < 2; print++) {
      AsmJob job = {.target = &target, .text = text, .print = print};
      Outcome hosted = run(&VEC_LAST(&all), &arena, &job);
      job.stock = true;
      Outcome stock = run(&VEC_LAST(&all), &arena, &job);
      assert_int_equal(stock.status, TOOL_ACCEPTED);
      if (!str_equal(hosted.artefact, stock.artefact))
        fail_msg("target %zu: the %s differ", i, print ? "listings" : "objects");
    }
  }
  assemblers_close(&all);
  arena_free(&arena);
}

TEST(errors_name_the_outermost_line) {
  Arena arena = {0};
  Assemblers all = open_all(&arena);
  AsmTarget target;
  assert_null(asm_target_parse(&arena, (AsmTargetNames){0}, &target));
  AsmJob job = {.target = &target,
                .text = STR(".macro inner\nbogus\n.endm\n.macro outer\ninner\n.endm\nnop\nouter\n"
                            "lw $2,0x12345($2)\nwrong\n")};
  for (int stock = 0; stock < 2; stock++)
    VEC_FOR (assembler, &all) {
      job.stock = stock;
      AsmErrors errors = assembler_errors(&arena, run(assembler, &arena, &job).messages);
      assert_int_equal(errors.count, 2);
      assert_int_equal(errors.items[0].line, 8);
      assert_int_equal(errors.items[1].line, 10);
    }
  assemblers_close(&all);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(worker_writes_what_llvm_mc_writes),
                                     cmocka_unit_test(errors_name_the_outermost_line)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
