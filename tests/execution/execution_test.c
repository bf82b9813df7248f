// Each trial gives a statement and two encodings of it, written as instruction words.
#include "tests/test.h"

#include <stdlib.h>

#include "harness/asm/execution/execution.h"
#include "impl/support/buffer.h"

typedef struct Example {
  const char *cpu, *abi, *ase, *statement;
  const char *right, *other; // a word may end in :TYPE+ADDEND, a relocation against a global
  TrialResult result;
  ToolSet wrong;
} Example;

enum { RIGHT = 1, OTHER = 2 };
#define O32 "mips32r2", "o32", NULL
#define N64 "mips64r2", "n64", NULL
#define R6 "mips32r6", "o32", NULL
#define MICRO "mips32r2", "o32", "micromips"
#define ALIKE TRIAL_EQUIVALENT, 0
#define UNDECIDED TRIAL_UNDECIDED, 0
#define WRONG(tools) TRIAL_WRONG_CODE, tools

static const Example EXAMPLES[] = {
    // $at is free, and no other register is.
    {O32, "addu $4,$6,0x80000000", "3c018000 00c12021", "3c048000 00862021", ALIKE},
    {O32, "addu $4,$6,0x80000000", "3c018000 00c12021", "3c058000 00a62021", WRONG(0)},
    {O32, "addu $4,$4,0x80000000", "3c018000 00812021", "3c048000 00842021", WRONG(OTHER)},
    {O32, "addu $26,$27,0x80000000", "3c018000 0361d021", "3c1a8000 035bd021", ALIKE},
    {O32, "add $4,$5,1", "20a40001", "24a40001", WRONG(OTHER)},
    {N64, "dsubu $5,$4,0xffff", "3401ffff 0081282f", "64850001", WRONG(OTHER)},
    {N64, "dsubu $5,$4,0xffff", "64850002", "64850001", WRONG(RIGHT | OTHER)},
    {N64, "daddu $5,$4,1", "64850001", "24850001", WRONG(OTHER)},
    {N64, "dli $4,0xfffffffffffff", "2404ffff 0004233a", "2404ffff 000422fa", WRONG(OTHER)},
    {R6, "addu $4,$6,0x80000000", "3c018000 00c12021", "3cc48000", ALIKE},
    {MICRO, "addu $2,$3,$4", "0546", "0083 1150", ALIKE},
    {MICRO, "addu $2,$3,$4", "0546", "0083 11d0", WRONG(OTHER)},
    {MICRO, "addiu $29,$29,-16", "4ff9", "33bd fff0", ALIKE},
    {MICRO, "sll $2,$3,8", "2530", "0043 4000", ALIKE},
    // Traps, and where control goes.
    {O32, "divu $4,$5,$6", "14c00002:s+8 00a6001b 0007000d 00002012", "00c001f4 00a6001b 00002012",
     ALIKE},
    {O32, "divu $4,$5,$6", "00c001f4 00a6001b 00002012", "00a6001b 00002012", WRONG(OTHER)},
    {O32, "bge $4,32,x", "28810020 10200000:10-4 0", "24010020 0081082a 10200000:10-4 0", ALIKE},
    {O32, "bge $4,32,x", "28810020 10200000:10-4 0", "28810021 10200000:10-4 0", WRONG(OTHER)},
    {O32, "b x", "10000000:10-4 0", "10000000:10+0 0", WRONG(0)},
    {O32, "jr $4", "00800008 0", "00a00008 0", WRONG(0)},
    {O32, "jr $4", "00800008 0", "00800408 0", UNDECIDED},
    // Memory: the address, the width and the value.
    {O32, "lw $4,0x12344($5)", "3c040001 00852021 8c842344", "3c010001 00250821 8c242344", ALIKE},
    {O32, "lw $4,0x12344($5)", "3c040001 00852021 8c842344", "3c040002 00852021 8c842344",
     WRONG(OTHER)},
    {O32, "lb $4,0($5)", "80a40000", "90a40000", WRONG(0)},
    {O32, "sw $4,0($5)", "aca40000", "aca60000", WRONG(0)},
    {O32, "cache 1,0($5)", "bca10000", "00a00821 bc210000", ALIKE},
    {O32, "cache 1,0($5)", "bca10000", "bca20000", UNDECIDED},
    {O32, "la $4,x", "3c040000:5+0 24840000:6+0", "3c010000:5+0 24240000:6+0", ALIKE},
    {O32, "la $4,x", "3c040000:5+0 24840000:6+0", "3c040000:5+0 34840000:6+0", WRONG(OTHER)},
    {O32, "la $4,x", "8f840000:9+0", "8f840000:11+0", WRONG(OTHER)},
    {O32, "li.s $f4,1.0", "3c013f80 44812000", "3c013f81 44812000", WRONG(OTHER)},
    // What cannot be run is never called equivalent: a system call, a loop, a hidden effect.
    {O32, "nop", "0", "24020fa1 0000000c", UNDECIDED},
    {O32, "nop", "0", "10000000:s-4 0", UNDECIDED},
    {O32, "ehb", "000000c0", "0", UNDECIDED},
    {O32, "nop", "0", "ffffffff", UNDECIDED},
};

static Snippet snippet_of(Arena *arena, const AsmTarget *target, const char *words, ToolSet tools) {
  Snippet snippet = {.tools = tools, .names = "a tool"};
  Buffer code = {.arena = arena};
  size_t size = asm_target_has(target, "micromips") ? 2 : 4;
  for (char *end; *words; words = end) {
    Reference reference = {
        .offset = (uint32_t)code.count, .kind = REFERENT_GLOBAL, .referent = str_hash(STR("x"))};
    store_unsigned((uint8_t *)buffer_extend(&code, size), size, target->big_endian,
                   strtoul(words, &end, 16));
    if (*end != ':')
      continue;
    if (end[1] == 's') { // a branch within the snippet
      reference =
          (Reference){.offset = reference.offset, .type = R_MIPS_PC16, .kind = REFERENT_SNIPPET};
      end += 2;
    } else {
      reference.type = (uint32_t)strtoul(end + 1, &end, 10);
    }
    reference.addend = strtol(end, &end, 10);
    VEC_PUSH(arena, &snippet.references, reference);
  }
  snippet.code = buffer_str(&code);
  return snippet;
}

static Trial trial_for(Arena *arena, const Example *example, const char *endian) {
  AsmTarget *target = ARENA_NEW(arena, AsmTarget);
  AsmTargetNames names = {
      .cpu = example->cpu, .abi = example->abi, .ase = example->ase, .endian = endian};
  assert_null(asm_target_parse(arena, names, target));
  Statements statements = {0};
  statements_split(arena, target, str_of(example->statement), 0, false, &statements);
  Trial trial = {.target = target, .statement = statements.items};
  VEC_PUSH(arena, &trial.snippets, snippet_of(arena, target, example->right, RIGHT));
  VEC_PUSH(arena, &trial.snippets, snippet_of(arena, target, example->other, OTHER));
  return trial;
}

TEST(each_pair_gets_its_verdict_in_both_byte_orders) {
  Arena arena = {0};
  Executor *executor = executor_open();
  Trial trials[2 * COUNT_OF(EXAMPLES)];
  for (size_t i = 0; i < COUNT_OF(trials); i++)
    trials[i] = trial_for(&arena, &EXAMPLES[i / 2], i % 2 ? "big" : "little");
  assert_null(executor_run(executor, &arena, trials, COUNT_OF(trials), true));
  size_t failures = 0;
  for (size_t i = 0; i < COUNT_OF(trials); i++) {
    const Example *example = &EXAMPLES[i / 2];
    if (trials[i].result == example->result && trials[i].wrong == example->wrong)
      continue;
    failures++;
    print_error("%s / %s: result %d, blame %u: %s\n", example->statement, example->other,
                trials[i].result, trials[i].wrong, names_join(&arena, &trials[i].evidence, " "));
  }
  assert_int_equal(failures, 0);
  executor_close(executor);
  arena_free(&arena);
}

TEST(wrong_code_comes_with_its_witness) {
  Arena arena = {0};
  Executor *executor = executor_open();
  Trial trial = trial_for(
      &arena, &(Example){N64, "dsubu $5,$4,0xffff", "3401ffff 0081282f", "64850001", WRONG(OTHER)},
      "big");
  assert_null(executor_run(executor, &arena, &trial, 1, true));
  assert_string_equal(names_join(&arena, &trial.evidence, "\n"),
                      "Run under QEMU from $4 = 0x0:\n"
                      "  expected: $5 = 0xffffffffffff0001\n"
                      "  a tool: $5 = 0xffffffffffff0001\n"
                      "  a tool: $5 = 0x1");
  executor_close(executor);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_pair_gets_its_verdict_in_both_byte_orders),
      cmocka_unit_test(wrong_code_comes_with_its_witness),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
