# GNU as 2.40 stops with an internal error.
# flags: -march=mips32r2
# words: 08000041 00000000
	j	target
	target = 0x104
