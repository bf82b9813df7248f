# Reported as llvm/llvm-project#65020.
# flags: -march=mips32r2 -O1 -KPIC
# words: 8f930000 2673000c
# relocations: 0 R_MIPS_GOT16 .data,4 R_MIPS_LO16 .data
	.text
	la	$19, lookup
	.data
	.word	1, 2, 3
lookup:	.word	4
