# difftest: --cpu mips32r6
# flags: -march=mips32r6 -mmicromips -EL
	.set	temporary, $4
1:	bge	temporary, $5, 1b
	beq	$4, 7, 1b
	bltu	$0, $5, 1b
	bgt	$4, $0, 1b
	abs	$4, $5
	lwpc	$2, 2f
	llwp	$2, $3, 8($4)
	beqc	$5, $4, 1b
	bovc	$4, $5, 1b
	sigrie
	.align	2
2:	.word	0
