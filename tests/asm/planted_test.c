// Faults that change behaviour are planted in correct output. None may pass as same or equivalent.
#include "harness/session.h"
#include "tests/asm/stand_in.h"
#include "tests/test.h"

static Bench bench;
static size_t fault_count;

static void expect_caught(const char *options, const char *text, const Plant *plant) {
  const Judgement *judgement = bench_judge(&bench, options, text, plant);
  Verdict verdict = judgement_verdict(judgement);
  if (verdict != VERDICT_DIFFERS && verdict != VERDICT_WRONG_CODE)
    fail_msg("%s, with %s (%#llx at %zu) planted in:\n%s", verdict_name(verdict),
             plant->to ? plant->to : "a flip", (unsigned long long)plant->value, plant->offset,
             text);
  assert_false(judgement_blames(judgement, "ours") || judgement_blames(judgement, "gas"));
  fault_count++;
}

static void expect_clean(const char *options, const char *text) {
  assert_int_equal(judgement_verdict(bench_judge(&bench, options, text, NULL)), VERDICT_SAME);
}

// Every bit of each mask is flipped in turn.
TEST(flipped_fields) {
  static const struct {
    const char *options, *text, *section;
    size_t offset;
    uint32_t mask;
  } FLIPS[] = {
      {"", "addu $8,$12,$20", ".text", 0, 0x03fff803},
      {"--endian little", "addiu $8,$12,100", ".text", 0, 0x0021ffff},
      {"", "lw $8,16($12)", ".text", 0, 0x2c21c00c},
      {"", "sh $8,16($12)", ".text", 0, 0x0c210812},
      {"", "sll $8,$12,3", ".text", 0, 0x000007c2},
      {"", "beq $8,$12,1f\nnop\nnop\n1: nop", ".text", 0, 0x04218007},
      {"", "1: nop\nbltz $8,1b", ".text", 4, 0x00310003},
      {"", "add.s $f2,$f4,$f8", ".text", 0, 0x00021083},
      {"", "teq $8,$12", ".text", 0, 0x00210006},
      {"", "slti $8,$12,-5", ".text", 0, 0x04218005},
      {"", "andi $8,$12,0xf0f0", ".text", 0, 0x0c008011},
      {"", "ext $8,$12,4,8", ".text", 0, 0x00210844},
      {"", "movn $8,$12,$20", ".text", 0, 0x00210801},
      {"", "lwl $8,3($12)", ".text", 0, 0x10010003},
      {"", "sdc1 $f4,8($12)", ".text", 0, 0x20220008},
      {"", "ulw $8,4($12)", ".text", 4, 0x10210001},
      {"", "bge $8,$12,1f\nnop\n1: nop", ".text", 0, 0x00210001},
      {"", "rol $8,$12,$20", ".text", 0, 0x00010002},
      {"", "mult $8,$12", ".text", 0, 0x00210003},
      {"", "li $8,0x12345678", ".text", 0, 0x00018421},
      {"", "li $8,0x12345678", ".text", 4, 0x0c018421},
      {"", "la $8,outside+64", ".text", 0, 0x00008001},
      {"", "la $8,outside+64", ".text", 4, 0x00008841},
      {"--pic", "la $8,x\n.data\n.space 8\nx: .word 1", ".text", 4, 0x00008019},
      {"", "jal outside", ".text", 0, 0x06000101},
      {"--abi n64", "dli $8,0x123456789abcdef0", ".text", 8, 0x00000445},
      {"--abi n64 --endian little", "daddu $8,$12,0x12345", ".text", 8, 0x0021080c},
      {"--cpu mips32r6", "beqzc $8,1f\nnop\nnop\n1: nop", ".text", 0, 0x20200003},
      {"--cpu mips32r6", "beqzc $2,1f\nbc 1f\n1: nop", ".text", 4, 0x08000000},
      {"--ase micromips", ".set micromips\nlui $8,1", ".text", 0, 0x00038003},
      {"", ".data\n.word 7", ".data", 0, 0x80808081},
      {"", ".data\n.word outside+4", ".data", 0, 0x80010005},
      {"", ".data\nx: .word x", ".data", 0, 0x80010005},
  };
  for (size_t i = 0; i < COUNT_OF(FLIPS); i++) {
    expect_clean(FLIPS[i].options, FLIPS[i].text);
    for (uint32_t rest = FLIPS[i].mask; rest; rest &= rest - 1)
      expect_caught(FLIPS[i].options, FLIPS[i].text,
                    &(Plant){.patch = flip_word,
                             .section = FLIPS[i].section,
                             .offset = FLIPS[i].offset,
                             .value = rest & -rest});
  }
}

typedef struct Swap {
  const char *options, *text, *from, *to;
} Swap;

static void expect_all_caught(const Swap *swaps, size_t count) {
  for (const Swap *swap = swaps; swap < swaps + count; swap++) {
    expect_clean(swap->options, swap->text);
    expect_caught(swap->options, swap->text, &(Plant){.from = swap->from, .to = swap->to});
  }
}

#define BARE(statement) statement, ".set noreorder;" statement ";.set reorder"

TEST(dropped_nops) {
  static const Swap SWAPS[] = {
      {"", "b 1f\naddiu $2,1\n1: nop", BARE("b 1f")},
      {"", "jr $31", BARE("jr $31")},
      {"", "jal outside\nmove $4,$2", BARE("jal outside")},
      {"", "bc1t 1f\nsw $2,0($4)\n1: nop", BARE("bc1t 1f")},
      {"", "bge $4,40,1f\naddiu $2,1\n1: nop", BARE("bge $4,40,1f")},
      {"--abi n64", "bnez $4,1f\nnop\n1: nop", BARE("bnez $4,1f")},
      {"", ".set noreorder\nb 1f\nsll $0,$0,0\naddiu $2,1\n1: nop", "sll $0,$0,0", ""},
      {"", "ehb\nnop", "ehb", "nop"},
      {"--cpu mips1", ".set noreorder\nlw $2,0($4)\nnop\naddu $3,$2,$2", "nop", ""},
      {"--cpu mips3 --abi n64", ".set noreorder\nmflo $2\nnop\nnop\nmult $3,$4", "nop", ""},

      {"--ase micromips", ".set micromips\n.set noreorder\njal g\nnop", "nop", "nop16"},
  };
  expect_all_caught(SWAPS, COUNT_OF(SWAPS));
}

TEST(swapped_relocations) {
  static const Swap SWAPS[] = {
      {"", "lui $2,%hi(a)\naddiu $2,%lo(a)", "%hi(a)", "%lo(a)"},
      {"", "lui $2,%hi(a)\naddiu $2,%lo(a)", "%lo(a)", "%gp_rel(a)"},
      {"", "lui $2,%hi(a)\naddiu $2,%lo(a)", "%lo(a)", "%lo(b)"},
      {"--pic", "lw $2,%got(a)($28)", "%got(a)", "%gottprel(a)"},
      {"--pic", "lw $25,%call16(a)($28)", "%call16(a)", "%call16(b)"},
      {"--pic", "addiu $4,$28,%tlsgd(a)", "%tlsgd", "%tlsldm"},
      {"--pic", "lui $2,%tprel_hi(a)", "%tprel_hi", "%dtprel_hi"},
      {"--pic --abi n32", "lw $2,%got_disp(a)($28)", "%got_disp", "%got_page"},
      {"--abi n64", "daddiu $2,%higher(a)", "%higher", "%highest"},
      {"--abi n64 --endian little", "lui $2,%hi(%neg(%gp_rel(a)))", "%hi(%neg(%gp_rel(a)))",
       "%hi(a)"},
      {"--pic", ".data\nx: .gpword x", ".gpword x", ".word x"},
      {"", ".data\n.word a", ".word a", ".word 0"},
      {"", "jal a", "jal a", "jal b"},
      {"", ".weak w\nw: nop\n1: j w", "j w", "j 1b-4"},
  };
  expect_all_caught(SWAPS, COUNT_OF(SWAPS));
}

TEST(wrong_addends) {
  static const Swap SWAPS[] = {
      {"", "la $4,a+8", "a+8", "a+12"},
      {"", "lw $4,a+0x7ffc", "a+0x7ffc", "a+0x17ffc"},
      {"--abi n32", "la $4,a+8", "a+8", "a-8"},
      {"--abi n64", "dla $4,a+8", "a+8", "a+0x100000008"},
      {"--abi n64 --pic", "dla $4,a+8", "a+8", "a"},
      {"--pic", "la $4,x+8\n.data\nx: .space 64", "x+8", "x+4"},
      {"--abi n64", ".data\n.dword a+8", "a+8", "a+9"},
      {"", "x: nop\ny: nop\n.data\n.word x", ".word x", ".word y"},
      {"", "b 1f\n1: nop\n2: nop", "b 1f", "b 2f"},
      {"", "j x\nx: nop\nnop", "j x", "j x+4"},
      {"", "addu $4,$5,0x8000", "0x8000", "-0x8000"},
      {"--abi n64", "li $4,0x80000000", "li $4,0x80000000", "dli $4,0x80000000"},
      {"", "li.d $f4,1.1", "1.1", "1.2"},
      {"", ".set noat\nli $4,0x12345", "li $4,0x12345", "li $1,0x12345;move $4,$1"},
  };
  expect_all_caught(SWAPS, COUNT_OF(SWAPS));
}

TEST(enough_were_planted) {
  assert_true(fault_count >= 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(flipped_fields), cmocka_unit_test(dropped_nops),
      cmocka_unit_test(swapped_relocations), cmocka_unit_test(wrong_addends),
      cmocka_unit_test(enough_were_planted)};
  bench_open(&bench, &OUR_ASSEMBLER);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  printf("%zu faults planted\n", fault_count);
  bench_close(&bench);
  return failures;
}
