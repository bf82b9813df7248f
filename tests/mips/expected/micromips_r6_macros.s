# Macros branch compactly in microMIPS release 6, which has no delay slots.
# flags: -march=mips32r6 -mmicromips
# words: 00a40b50 803ffffc 30200003 7481fff8 a13ffff6 97fffff4 d520fff2
# words: 0c85f4a5 000200a0 21900000 0000
1:	bge	$4, $5, 1b
	beq	$4, 3, 1b
	bnez	$9, 1b
	beq	$9, $9, 1b
	bgt	$9, 0, 1b
	abs	$4, $5
	bne	$9, $9, 1b
