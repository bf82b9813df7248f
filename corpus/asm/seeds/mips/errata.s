# difftest:
# flags: -march=mips32r2 -mfix-24k
# flags: -march=octeon -64 -mfix-cn63xxp1
	.irp	base, $4, $sp
	.irp	step, 1, 4, 8, 12, 16
	sb	$2, 0(\base)
	sw	$2, 4 * \step(\base)
	sb	$2, \step(\base)
	pref	\step + 4, undefined
	.endr
	.endr
	eret
	eret
	sw	$2, 0($4)
	jr	$31
