# difftest:
# flags: -march=mips32r2 --relax-branch
# flags: -march=mips2 --relax-branch -KPIC
# flags: -march=mips32r2 --relax-branch -mmicromips -KPIC
	.irp	order, reorder, noreorder
	.set	\order
	.irp	target, near, middle, far
	.irp	branch, b, bal, "beqz $4,", "bne $4, $5,", "bltzal $4,", bc1t, "beql $4, $5,"
	\branch	\target
	addiu	$4, $4, 100
	.endr
	.endr
	.endr
near:	nop
	.space	0x800
middle:	nop
	.space	0x20000
far:	nop
