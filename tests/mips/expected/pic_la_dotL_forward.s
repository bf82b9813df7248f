# Reported as llvm/llvm-project#80644.
# flags: -march=mips32r2 -O1 -KPIC
# words: 8f900000 26100008 00641026
# relocations: 0 R_MIPS_GOT16 .text,4 R_MIPS_LO16 .text
	.text
	la	$16, .Lspot
.Lspot:	xor	$2, $3, $4
