# Reported as llvm/llvm-project#80644.
# flags: -march=mips32r2 -O1 -call_nonpic
# words: 3c100000 26100008 00641026
# relocations: 0 R_MIPS_HI16 .text,4 R_MIPS_LO16 .text
	.text
	la	$16, $spot
$spot:	xor	$2, $3, $4
