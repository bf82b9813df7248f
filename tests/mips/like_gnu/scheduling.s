# flags: -march=mips1
# flags: -march=mips1 -O0
# flags: -march=mips3 -O1
# flags: -march=mips32r2
# flags: -march=mips32r2 -mmicromips
	.macro	pairs first:vararg
	.irp	second, "addu $2, $4, $4", "mult $4, $5", "add.s $f2, $f2, $f2", "beqz $4, 1f", "bc1t 1f", "jal 1f", "jr $31"
	\first
	\second
1:	\first
	.set	noreorder
	\second
	nop
	.set	reorder
	\first
2:	\second
1:	nop
	.endr
	.endm

	pairs	lw $4, 0($5)
	pairs	lui $3, %hi(undefined)
	pairs	move $31, $2
	pairs	mflo $4
	pairs	mtc1 $4, $f2
	pairs	c.eq.s $f2, $f4
	pairs	syscall
	pairs	lw $4, undefined

	# A size taken just before padding includes it, unless it is already known.
	.globl	sized
sized:	lw	$4, undefined
	jr	$31
	.size	sized, . - sized
	.align	4
