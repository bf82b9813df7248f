# difftest: --abi n64 --endian little
1:	dli	$4, 0x123456789abcdef0
	daddu	$5, $4, 0x80000000
	dla	$6, table + 8
	ld	$7, table($5)
	drol	$8, $7, 13
	sge	$2, $8, -70000
	ddivu	$3, $4, $5
	bleu	$2, $3, 1b
	.data
table:	.dword	1b, table
