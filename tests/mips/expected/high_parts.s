# A high part is rounded for its signed low part, and keeps its addend without one. GNU as 2.40
# gives 1 for the first, and 0 for the last.
# flags: -march=mips32r6
# words: ec9e0002 24848004 3c020002
# relocations: 0 R_MIPS_PCHI16 x,4 R_MIPS_PCLO16 x,8 R_MIPS_HI16 y
	auipc	$4, %pcrel_hi(x + 0x18004)
	addiu	$4, $4, %pcrel_lo(x + 0x18004)
	lui	$2, %hi(y + 0x18000)
