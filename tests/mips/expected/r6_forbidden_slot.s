# Reported as llvm/llvm-project#61045.
# flags: -march=mips32r6
# words: fa3fffff 00000000 cbffffff
# relocations: 0 R_MIPS_PC21_S2 again,8 R_MIPS_PC26_S2 again
	.text
again:	bnezc	$17, again
	bc	again
