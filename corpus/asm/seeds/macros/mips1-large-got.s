# difftest: --cpu mips1 --pic --ase xgot
	la	$4, table+0x12345
	lw	$4, outside
	ld	$4, outside
	lw	$28, 16($sp)
	la	$4, table
	.data
table:	.word	0
