# difftest: --cpu mips64r2 --abi n32 --ase micromips,mcu,dspr2
# flags: -march=mips64r2 -n32 -mmicromips -mmcu -mdspr2
# flags: -march=mips64r2 -n32 -mmicromips -mmcu -mdspr2 -minsn32 -KPIC
	.irp	order, reorder, noreorder
	.set	\order
1:	bc1tl	1b
	nop
	bc2fl	$cc1, 1b
	nop
	bltzall	$4, 1b
	nop
	bgezall	$4, 1b
	nop
	jrc	$4
	jraddiusp 8
	movep	$5, $6, $2, $3
	.endr
	.set	reorder
	lwm	$16-$23, $30, $31, 8($sp)
	swm	$16-$30, 0x12345($4)
	lwp	$2, table($4)
	aset	1, 0x1000($4)
	ll	$2, %lo(table)($4)
	uld	$2, 5($4)
	usd	$2, table
	ext	$2, $3, 4, 5
	ins	$2, $3, 4, 5
	balign	$2, $3, 2
	balign	$2, $3, 3
	teq	$2, 0x12345
	.data
table:	.word	0
