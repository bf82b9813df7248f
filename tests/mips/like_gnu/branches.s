# flags: -march=mips2
# flags: -march=mips32r2 -mmicromips
# flags: -march=mips32r2 -mmicromips -minsn32 -EL
# flags: -march=mips64r2 -64
	.irp	order, reorder, noreorder
	.set	\order
	.irp	name, beq, bne, bge, bgeu, bgt, bgtu, ble, bleu, blt, bltu
	.irp	operand, $5, $0, 0, 1, -2, 0x7fff, 0x8000, 0x7fffffff, -0x80000000
	\name	$4, \operand, 1f
	addiu	$2, $2, 1
	\name\()l $0, \operand, 1f
	addiu	$3, $3, 1
1:	.endr
	.endr
	.endr
	nop
