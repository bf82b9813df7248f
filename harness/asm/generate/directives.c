#include "harness/asm/generate/directives.h"

#include "harness/asm/generate/operands.h"

static void write_constant_expression(Draft *draft, int depth) {
  static const char *const BINARY[] = {"+", "-",  "*",  "/", "%", "<<", ">>", "&",  "|",  "^",
                                       "+", "==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"};
  static const char *const LEAVES[] = {"0",   "1",    "2",     "3",   "7",
                                       "010", "0x10", "0b101", "'a'", "31"};
  Rng *rng = draft->rng;
  uint64_t choice = depth ? rng_below(rng, 8) : 0;
  if (choice <= 1) {
    buffer_add_text(&draft->body, RNG_PICK(rng, LEAVES));
  } else if (choice == 2) {
    buffer_add_char(&draft->body, "-~!"[rng_below(rng, 3)]);
    write_constant_expression(draft, 0);
  } else {
    bool bracketed = choice == 3;
    buffer_add_text(&draft->body, bracketed ? "(" : "");
    write_constant_expression(draft, depth - 1);
    buffer_add_text(&draft->body, RNG_PICK(rng, BINARY));
    write_constant_expression(draft, depth - 1);
    buffer_add_text(&draft->body, bracketed ? ")" : "");
  }
}

// In a template, `#a` is a name of the case's own, `?N` a constant of 8 << N bits, `^` an
// expression, `&` a symbol of any kind, and `!` a statement.
static void write_template(Draft *draft, const char *text, void (*write_inner)(Draft *)) {
  for (; *text; text++) {
    switch (*text) {
    case '#':
      draft_write(draft, "%c_%zu", *++text, draft->number);
      break;
    case '?':
      write_number(&draft->body, random_constant(draft->rng, 8 << (*++text - '0')));
      break;
    case '^':
      write_constant_expression(draft, 2);
      break;
    case '&':
      draft_symbol(draft, rng_below(draft->rng, PLACEMENT_COUNT));
      break;
    case '!':
      write_inner(draft);
      break;
    default:
      buffer_add_char(&draft->body, *text);
    }
  }
}

void write_mode_change(Draft *draft) {
  static const char *const COMMON[] = {"noreorder", "noreorder", "noreorder", "reorder",
                                       "noat",      "at=$2",     "at=$26",    "at"};
  static const char *const RARE[] = {
      "nomacro",   "macro",     "volatile", "nobopt",      "sym32", "oddspreg",  "nooddspreg",
      "softfloat", "hardfloat", "fp=64",    "fp=32",       "mips0", "micromips", "nomicromips",
      "insn32",    "mips16",    "gp=32",    "singlefloat", "nomove"};
  Rng *rng = draft->rng;
  uint64_t choice = rng_below(rng, 16);
  if (choice == 0) {
    draft_write(draft, ".set %s\n", RNG_PICK(rng, RARE));
  } else if (choice == 1) {
    const char *prefix = rng_one_in(rng, 4) ? "no" : "";
    static const char *const ASES[] = {"dsp",  "dspr2", "msa",  "mt",    "eva",
                                       "virt", "crc",   "ginv", "mips3d"};
    draft_write(draft, ".set %s%s\n", prefix, RNG_PICK(rng, ASES));
  } else if (choice == 2) {
    const AsmCpu *cpu = ASM_CPUS;
    // GNU as stops altogether at microMIPS in release 6.
    for (size_t i = 0; ASM_CPUS[i].in_llvm; i++)
      if (rng_one_in(rng, i + 1) && !(draft->target->micromips && ASM_CPUS[i].release == 6))
        cpu = &ASM_CPUS[i];
    bool by_arch = strcmp(cpu->name, cpu->isa) != 0 || rng_one_in(rng, 3);
    draft_write(draft, ".set %s%s\n", by_arch ? "arch=" : "", cpu->name);
  } else {
    draft_write(draft, ".set %s\n", RNG_PICK(rng, COMMON));
  }
}

static const char *const DATA[] = {
    ".byte ?0\n",
    ".half ?1\n",
    ".hword ?1\n",
    ".short ?1\n",
    ".2byte ?1\n",
    ".word ?2\n",
    ".long ?2\n",
    ".4byte ?2\n",
    ".dword ?3\n",
    ".quad ?3\n",
    ".8byte ?3\n",
    ".word ^\n",
    ".word ^\n",
    ".dword ^\n",
    ".word &\n",
    ".word &+?1\n",
    ".dword &\n",
    ".2byte &\n",
    ".word &-.\n",
    ".gpword &\n",
    ".gpdword &\n",
    ".dtprelword ext\n",

    ".byte 1\n#a: .word #a\n",
    ".byte 1\n.hword 2\n",
    ".byte 1\n.dword 2\n",
    ".byte 1\n.double 1.5\n",
    ".byte 1\n.align 0\n.word 2\n",
    ".byte 1\n.align 3\n.byte 2\n",
    ".byte 1\n.balign 8,?0\n.byte 2\n",
    ".byte 1\n.p2align 4,,3\n.byte 2\n",
    ".float 1.1,-0.0,1e-40\n",
    ".double 0.1,4.9e-324\n",
    ".ascii \"a\\tb\\101\\x41\\\\\"\n",
    ".asciz \"a\",\"b\"\n",
    ".asciiz \"a\"\n",
    ".string \"\\0\\377\"\n",
    ".space 3,?0\n",
    ".fill 2,2,?1\n",
    ".fill 1,8,?2\n",
    ".uleb128 ?2\n",
    ".sleb128 ?3\n",
    "#a: .uleb128 #b-#a\n.space 127\n#b:\n",
    "#a=?2\n.word #a\n",
    ".word #a\n.set #a,^\n",
    ".equ #a,&+4\n.word #a\n",
    ".type #a,@object\n#a: .word 0\n.size #a,.-#a\n",
    ".globl #a\n.protected #a\n#a: .word #a\n",
};

static const char *const IN_TEXT[] = {
    ".comm #a,8\n",
    ".comm #a,3\n",
    ".lcomm #a,8\nlui $2,%hi(#a)\nlw $2,%lo(#a)($2)\n",
    ".globl #a\n.type #a,@function\n#a: nop\n",
    "#a: nop\n.insn\n#b: .word 0\n.globl #b\n",
    "move $4,$16\n.align 2\nmove $5,$17\n",
    "nop\n.align 4\nnop\n",
    "addiu $2,$3,#b-#a\n#a: nop\n#b:\n",
    "#a: nop\n#b: li $2,#b-#a\n",
    "#a=?1\nli $2,#a\n",
    "li $2,^\n",
    "ori $2,$3,^\n",
    ".set #r,$4\naddu #r,#r,$5\n",
    "lui $2,%hi(&+?1)\naddiu $2,$2,%lo(ext)\n",
    "lui $2,%hi(ext+0x8000)\nlw $3,%lo(ext+0x8000)($2)\n",
    "lui $2,%hi(%neg(%gp_rel(&)))\n",
    "lw $2,%lo(ext)+4($3)\n",
    "lw $2,%gprel(ext)($28)\n",
    "lw $2,(4)($3)\n",
    "lw $2,^($3)\n",
    "lw $2,(8)*2+4($3)\n",
    "lw $2,($3)\n",
    "beql $2,($3),1f\n1: nop\n",
    "ADDU $2,$3,$4\n",
    "addu $t4,$t0,$4\n",
    "nop; nop // comment\n",
    "addu $2,/* comment */$3,$4\n",
};

void write_data(Draft *draft) {
  if (rng_one_in(draft->rng, 3)) {
    write_template(draft, RNG_PICK(draft->rng, IN_TEXT), NULL);
    return;
  }
  buffer_add_text(&draft->body,
                  rng_one_in(draft->rng, 8) ? ".rdata\n.align 3\n" : ".data\n.align 3\n");
  write_template(draft, RNG_PICK(draft->rng, DATA), NULL);
  buffer_add_text(&draft->body, ".text\n");
}

static const char *const LASTING[] = {
    ".abicalls\n.set noreorder\n.cpload $25\n.set reorder\n!",
    ".ent #f\n#f:\n.set noreorder\n.cpload $25\n.set reorder\n.cprestore 16\njal &\n!.end #f\n",
    ".ent #f\n#f:\n.cprestore ?1\njal $25\n.end #f\n",
    ".ent #f\n#f:\n.cpsetup $25,8,#f\n!.cpreturn\n.end #f\n",
    "#f:\n.cpsetup $25,$2,#f\njal &\n.cpreturn\n",
    ".cpsetup $25,$2,$3\n",
    ".cplocal $4\nla $5,&\njal &\n",
    ".cpadd $4\n",
    ".option pic0\nla $4,&\njal &\n",
    ".option pic2\nla $4,&\n",
    ".module fp=xx\n!",
    ".module softfloat\nnop\n",
    ".module nooddspreg\n!",
    ".module arch=mips32r2\nnop\n",
    ".nan 2008\n!",
    ".gnu_attribute 4,1\nnop\n",
    ".ent #f\n#f:\n.frame $sp,32,$31\n.mask 0x80000000,-4\n.fmask 0,0\n!.end #f\n",
    ".macro #m a,b=4\naddiu \\a,\\a,\\b\n!.endm\n#m $2\n#m $3,8\n",
    ".macro #m a:vararg\n.word \\a\n.endm\n#m 1,2\n",
    ".rept 2\n!.endr\n",
    ".irp r,4,5\nmove $\\r,$0\n.endr\n",
    ".irpc c,123\n.byte \\c\n.endr\n.align 2\n",
    ".if ^\n!.else\nnop\n.endif\n",
    ".ifdef ext\nnop\n.endif\n!",
    ".reloc 0,R_MIPS_32,#a\n.word 0\n#a:\n",
    ".reloc 1f,R_MIPS_JALR,&\n1: jalr $25\n",
    "nop\n.org 16\n!",
    ".section .sdata\n.word 1\n",
    ".section .sbss\n.space 4\n",
    ".sdata\n#a: .word 1\n.text\nlw $2,#a\n",
    ".section .tdata,\"awT\"\n#a: .word 1\n.text\nlui $2,%tprel_hi(#a)\n",
    ".section .text.#a,\"axG\",@progbits,#a,comdat\n!",
    ".section .rodata.str,\"aMS\",@progbits,1\n.asciz \"b\"\n#a: .asciz \"a\"\n.text\nla $2,#a+1\n",
    ".pushsection .init,\"ax\"\n!.popsection\n!",
    ".subsection 1\n!.previous\n!",
    ".cfi_startproc\n!.cfi_def_cfa_offset 32\n.cfi_offset 31,-4\nnop\n.cfi_endproc\n",
    ".file 1 \"a.c\"\n.loc 1 1\n!.loc 1 2 view -0\nnop\n",
    ".data\n.tpreldword ext\n",
    "andi $2,$3,%neg(ext+1)\n",
    "jal 0x530\n",
    "j 0x122\n",
    ".set noreorder\nb 132\nnop\n",
    "b 1f\n.space 0x20000\n1: nop\n",
};

void write_lasting_construct(Draft *draft, void (*write_inner)(Draft *)) {
  write_template(draft, RNG_PICK(draft->rng, LASTING), write_inner);
}
