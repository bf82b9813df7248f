# GNU as 2.40 and LLVM put the high part in $28, and then add $28 to it.
# flags: -march=mips32r2 -KPIC -xgot
# words: 3c010000 003c0821 8c3c0000
# relocations: 0 R_MIPS_GOT_HI16 x,8 R_MIPS_GOT_LO16 x
	la	$28, x
