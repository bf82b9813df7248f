# difftest: --no-abicalls --endian little
# flags: -march=mips32r2
	ld	$4, outside
	lui	$3, %hi(outside)
	la	$4, table
	.data
table:	.word	0
