// For each normalisation in docs/asm.md: input on which LLVM's object differs harmlessly from GNU
// as's, and a harmful change nearby that must still be found.
#include "harness/session.h"
#include "tests/asm/stand_in.h"
#include "tests/test.h"

typedef struct Normalisation {
  const char *name, *options, *text;
  Plant neighbour;
} Normalisation;

#define READS(old, new) {.from = (old), .to = (new)}
#define FLIPS(how, name, at, bits) \
  {.patch = (how), .section = (name), .offset = (at), .value = (bits)}

#define STRINGS ".section .rodata.str,\"aMS\",@progbits,1\n.asciz \"b\"\n$LC0: .asciz \"a\"\n"
// LLVM's expansion is longer, so all that follows it moves.
#define LONGER "dli $4,0xfffffffffffff\n"

static const Normalisation NORMALISATIONS[] = {
    {"delay-slots", "", "addiu $2,1\njr $31", READS("jr $31", ".set noreorder;jr $31")},
    {"section-padding", "", "nop\nb outside", READS("b outside", ".set noreorder;b outside")},
    {"empty-sections", "", "nop", READS("nop", "nop;.pushsection .x,\"a\";.byte 0;.popsection")},
    {"register-masks", "", "jal outside", FLIPS(flip_word, ".reginfo", 20, 0x10)},
    {"noreorder-flag", "", "jr $31", FLIPS(flip_file_header, "", offsetof(Elf32_Ehdr, e_flags), 2)},
    {"attributes-section", "", "nop", FLIPS(flip_word, ".MIPS.abiflags", 4, 2)},
    {"local-targets", "", STRINGS ".data\n.word $LC0", READS(".word $LC0", ".word $LC0+1")},
    {"local-targets", "", ".globl g\ng: nop\n.data\n.word g", READS(".word g", ".word .text")},
    {"local-targets", "", ".set micromips\nf: lui $2,1\n.data\n.word f",
     READS(".word f", ".word f-1")},
    {"stored-addends", "", STRINGS ".text\nla $4,$LC0", FLIPS(flip_word, ".text", 4, 1)},
    {"stored-addends", "", STRINGS ".text\nla $4,$LC0", FLIPS(flip_word, ".text", 0, 1)},
    {"unused-fields", "--abi n32 --pic", ".data\n.gpword x\n.text\nnop\nx: nop",
     FLIPS(flip_word, ".rela.data", 8, 4)},
    {"relocation-order", "",
     "lui $2,%hi(a)\nlui $3,%hi(b)\naddiu $3,%lo(b)\naddiu $2,%lo(a)\nlui $4,%hi(a)\nlw "
     "$4,%lo(a)($2)",
     READS("$3,%lo(b)", "$3,%lo(a)")},
    {"local-branches", "--cpu mips32r6", "beqz $2,1f\n1: nop\n2: nop", READS("1f", "2f")},
    {"positions", "--abi n64", "b 1f\n" LONGER "1: nop\n2: nop", READS("1f", "2f")},
    {"positions", "--abi n64", LONGER "x: nop\n.data\n.dword x",
     READS(".dword x", ".dword .text+8")},
    {"positions", "--abi n64", "f: " LONGER "nop\n.size f,.-f", READS(".-f", ".-f-4")},
    {"positions", "--abi n64", LONGER ".globl g\ng: nop\nnop", READS("g:", "g=.+4;")},
    {"label-differences", "--abi n64", "x: " LONGER "y: nop\n.data\n.word y-x",
     READS("y-x", "y-x+4")},
    {"label-differences", "", "x: nop\ny: nop\n.data\n.word y-x", READS("y-x", "y-x+4")},
    {"padding", "--abi n64", LONGER ".p2align 4\nnop", READS(".p2align 4", ".p2align 4,0xff")},
    {"padding", "--abi n64", LONGER "nop\n.p2align 4\nnop", READS(".p2align 4", "")},
    {"local-commons", "", ".local a\n.comm a,5,4\n.bss\nb: .space 4\n.text\nla $4,a",
     READS("la $4,a", "la $4,b")},
    {"local-commons", "", ".local a\n.comm a,5,4\n.bss\nb: .space 4", READS("a,5,4", "a,4,4")},
    {"local-commons", "", ".bss\nb: .space 4\n.local a\n.comm a,8,8", READS("a,8,8", "a,8,1")},
    {"temporary-labels", "", ".data\n.Lx: .word 0\nkept: .word 0", READS("kept:", "")},
    {"gp-symbol-type", "--pic", ".set noreorder\n.cpload $25\nlw $2,%got(v)($28)",
     READS(".cpload $25", ".cpload $25;.type v,@object")},
    {"file-symbols", "", ".file 1 \"a.c\"\nnop", READS("nop", ".loc 1 1;nop")},
    {"unused-undefined", "", ".extern e,4\n.globl g\nnop", READS(".globl g", "")},
    {"section-alignment", "", ".rdata\n.align 2\n.word 1",
     FLIPS(flip_section_header, ".rodata", offsetof(Elf32_Shdr, sh_addralign), 6)},
    {"entry-size", "", ".section .init_array,\"aw\"\n.align 2\n.word 0\n" STRINGS,
     FLIPS(flip_section_header, ".rodata.str", offsetof(Elf32_Shdr, sh_entsize), 3)},
    {"literal-pools", "", ".rdata\n.align 3\n.dword 5\n.text\nli.d $f4,1.1", READS("1.1", "1.3")},
    {"frame-rows", "--pic", ".cfi_startproc\nnop\n.cfi_def_cfa_offset 32\nnop\n.cfi_endproc",
     READS("offset 32", "offset 40")},
    {"frame-rows", "--abi n64", ".cfi_startproc\n" LONGER ".cfi_offset 31,-8\nnop\n.cfi_endproc",
     READS("31,-8", "30,-8")},
    {"frame-rows", "",
     ".cfi_sections .debug_frame\n.cfi_startproc\nnop\n.cfi_offset 31,-8\nnop\n.cfi_endproc",
     READS(".cfi_offset 31,-8", "")},
    {"frame-advances", "",
     "a: nop\nb: nop\nc:\n.section .eh_frame,\"a\",@progbits\n.4byte 16,0\n.byte 1\n.asciz "
     "\"zR\"\n.byte 1,0x7c,31,1,0,0xc,29,0\n"
     ".4byte 2f-1f\n1: .4byte 24\n.4byte a\n.4byte c-a\n.uleb128 0\n.byte 4\n.4byte b-a\n.byte "
     "0xe,16\n2:",
     READS(".4byte b-a", ".4byte c-a")},
    {"line-rows", "", ".file 1 \"a.c\"\n.loc 1 1\nnop\n.loc 1 5\nnop", READS("1 5", "1 6")},
    {"line-rows", "--abi n64", ".file 1 \"a.c\"\n.loc 1 1\n" LONGER ".loc 1 5 2\nnop",
     READS("a.c", "b.c")},
    {"line-zero", "", ".file 1 \"a.c\"\n.loc 1 1\nnop\n.loc 1 0\nnop\n.loc 1 2\nnop",
     READS("1 2", "1 0")},
};

static Bench bench;

static void check(void **state) {
  const Normalisation *row = *state;
  const Judgement *harmless = bench_judge(&bench, row->options, row->text, NULL);
  if (judgement_worst(harmless))
    fail_msg("the harmless input gives: %s", judgement_worst(harmless)->cause);
  assert_int_not_equal(judgement_verdict(harmless), VERDICT_REJECTED);
  Verdict verdict =
      judgement_verdict(bench_judge(&bench, row->options, row->text, &row->neighbour));
  if (verdict != VERDICT_DIFFERS && verdict != VERDICT_WRONG_CODE)
    fail_msg("its harmful neighbour gives: %s", verdict_name(verdict));
}

int main(void) {
  struct CMUnitTest tests[COUNT_OF(NORMALISATIONS)];
  for (size_t i = 0; i < COUNT_OF(tests); i++)
    tests[i] = (struct CMUnitTest){.name = NORMALISATIONS[i].name,
                                   .test_func = check,
                                   .initial_state = (void *)&NORMALISATIONS[i]};
  bench_open(&bench, &LLVM_ASSEMBLER);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bench_close(&bench);
  return failures;
}
