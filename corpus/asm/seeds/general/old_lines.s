# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# A DWARF 3 line table, and stabs.
	.file	"old_lines.s"
	.file	1 "a/b/one.c"
	.file	2 "two.c"
	.text
f:	.loc	1 1
	nop
	.loc	2 20 3
	nop
	.stabs	"f:F1", 36, 0, 2, f
	.stabn	68, 0, 7, f
	.stabd	68, 0, 8
	.section .debug_info, "", @progbits
	.4byte	0
