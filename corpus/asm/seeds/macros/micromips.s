# difftest: --ase micromips --pic
1:	rem	$4, $5, $6
	rol	$4, $5, $6
	rol	$4, $5, 1
	ror	$4, $5, -1
	trunc.w.d $f2, $f4, $5
	rol	$4, $4, $5
	bne	$4, 0, 1b
	bge	$0, $5, 1b
	bge	$4, -0x80000000, 1b
	bgeu	$4, 1, 1b
	bgt	$0, $5, 1b
	bgt	$4, 0x7fffffff, 1b
	bgtu	$0, 1, 1b
	bgtu	$4, 1, 1b
	bgtul	$0, 1, 1b
	ble	$4, 1, 1b
	bleu	$0, 1, 1b
	blt	$0, 1, 1b
	bltu	$4, 0, 1b
	bltul	$4, 0, 1b
	j	1b
