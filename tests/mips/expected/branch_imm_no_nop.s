# Reported as llvm/llvm-project#217368.
# flags: -march=mips32r2 -O1 -call_nonpic
# words: 2a21012c 10200002 00000000 26520005 00641026
	.text
	bge	$17, 300, leave
	addiu	$18, $18, 5
leave:	xor	$2, $3, $4
