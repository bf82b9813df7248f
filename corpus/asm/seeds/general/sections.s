# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# Names, flags, subsections, groups and the section stack.
	.data	2
	.byte	3
	.data
	.byte	1
	.subsection 1
	.byte	2
	.balign	4
inner:	.4byte	inner, .kept + 1
	.section .rodata.cst8, "aM", @progbits, 8
	.8byte	1
	.previous
	.byte	5
	.pushsection .rodata.str1.1, "aMS", @progbits, 1
	.asciz	"text"
	.pushsection .data, 3
	.byte	4
	.popsection
	.asciz	"more"
	.popsection
	.byte	6
	.section .text.one, "axG", @progbits, one, comdat
	.globl	one
one:	.4byte	outside
	.section .data.one, "aw?"
	.byte	7
	.section .text.two, "axG", @progbits, two
	nop
	.section .text.linked, "axo", @progbits, one
	nop
	.section .init_array.00100, "aw"
	.4byte	one
	.section .note.mine, "a", @note
	.4byte	0
	.section "quoted name", "aw", %nobits
	.space	9
	.section .bss.more
	.space	3
	.section .tdata
	.byte	1
	.section .kept, "aR"
	.byte	1
	.section .text.padded
	.balign	64
	nop
	.section .data.grouped, "aG", @progbits, two
	.section .sbss.odd, "x", @progbits
	.section .sdata, "a"
	.section .got, "aw"
	.version "as \"written\""
