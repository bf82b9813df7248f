# Overflow depends on the sign of the low half, even when the product is thrown away. GNU as 2.40
# and LLVM 22 keep that sign in $0.
# flags: -march=mips32r2 -O1
# words: 00430018 00000812 04210002 00000810 00200827 10200002 00000000 0006000d
	mulo	$0, $2, $3
