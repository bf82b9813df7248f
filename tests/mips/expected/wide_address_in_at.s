# With $at as the target there is no second temporary. GNU as 2.40 uses $at for both halves.
# flags: -march=mips64r2 -64 -G0
# words: 3c010000 64210000 00010c38 64210000 00010c38 64210000
# relocations: 0 R_MIPS_HIGHEST x,4 R_MIPS_HIGHER x,c R_MIPS_HI16 x,14 R_MIPS_LO16 x
	dla	$1, x
