# difftest:
	.macro	fill name, count=2
\name:	.rept	\count
	.byte	(1 << 3) | \count
	.endr
	.endm
	.section .rodata.str, "aMS", @progbits, 1
$LC0:	.asciz	"text\n"
	.data
	fill	first
	.ifdef	first
	fill	second, 6
	.endif
	.align	2
	.word	$LC0, second - first
	.uleb128 300
	.file	1 "a.c"
	.text
	.cfi_startproc
	.loc	1 3 1
	lui	$2, %hi($LC0)
	.cfi_def_cfa_offset 8
	addiu	$2, $2, %lo($LC0)
	.cfi_endproc
