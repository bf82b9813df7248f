# flags: -march=mips2
# flags: -march=mips32r2 -mmicromips
# flags: -march=mips32r2 -mmicromips -minsn32 -EL
# flags: -march=mips64r2 -64
	.macro	compare name
	.irp	operands, "$4, $5", "$4, $0", "$0, $5", "$4, 0", "$0, 1", "$4, 1", "$4, -2", "$4, 0x7fff", "$4, 0x7fffffff", "$4, -0x80000000"
	\name	\operands, 1f
	addiu	$2, $2, 1
1:
	.endr
	.endm

	.macro	both_ways name
	compare	\name
	compare	\name\()l
	.endm

	.irp	order, reorder, noreorder
	.set	\order
	.irp	name, beq, bne, bge, bgeu, bgt, bgtu, ble, bleu, blt, bltu
	both_ways \name
	.endr
	.endr
	nop
