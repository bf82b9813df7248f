# Reported as llvm/llvm-project#126531.
# flags: -march=mips32r2 -O1 -call_nonpic
# words: 26b40014 00641026 00c72826
	.text
	addiu	$20, $21, tail - head + 12
head:	xor	$2, $3, $4
	xor	$5, $6, $7
tail:
