# MIPS I needs an instruction between a write to the FPU and its use. GNU as 2.40 leaves out both.
# flags: -march=mips1
# words: c4820000 00000000 46021100 3c013f80 44811000 00000000 46021100
	lwc1	$f2, 0($4)
	add.s	$f4, $f2, $f2
	li.s	$f2, 1.0
	add.s	$f4, $f2, $f2
