# difftest: --abi n32 --pic
	la	$4, 0x7ffc
	la	$4, 0x12345
	la	$4, table+0x12345
	la	$4, table+0x12345($4)
	la	$25, outside
	la	$25, 0x12345
	la	$25, 0x12345($4)
	l.d	$f2, outside
	l.d	$f2, 0x12345
	jal	$4
	.data
table:	.word	0
