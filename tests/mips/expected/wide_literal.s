# A literal's address has 64 bits. GNU as 2.40 loads only %hi and %lo.
# flags: -march=mips64r2 -64 -G0
# words: 3c010000 64210000 00010c38 64210000 00010c38 d4220000
# relocations: 0 R_MIPS_HIGHEST .rodata,4 R_MIPS_HIGHER .rodata,c R_MIPS_HI16 .rodata
# relocations: 14 R_MIPS_LO16 .rodata
	li.d	$f2, 1.1
