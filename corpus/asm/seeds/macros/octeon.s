# difftest: --cpu octeon --abi n64
	seq	$4, $5, 1
	seq	$4, $5, 0x12345
	rol	$4, $5, 0
	rol	$4, $4, $5
	div	$4, $5, 0xffffffff
