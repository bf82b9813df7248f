# difftest: --pic
# flags: -march=mips32r2 -KPIC
# flags: -march=mips64r2 -KPIC -n32
	la	$2, named
	la	$2, .Ltemporary
	.section .rodata.shared, "aG", @progbits, shared, comdat
	.word	0
named:	.word	named
.Ltemporary:
	.gpword	named
	.section .numbered, 1, 3, 0, 8
	.word	1
