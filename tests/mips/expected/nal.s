# Reported as llvm/llvm-project#84429.
# flags: -march=mips32r6
# words: 04100000 00641026
	.set	noreorder
	nal
	xor	$2, $3, $4
