# Reported as ClangBuiltLinux/linux#2086.
# flags: -march=mips32r2 -O1 -call_nonpic
# words: 7e6e0a28
	.set	eva
	lbue	$14, 20($19)
