# difftest: --no-abicalls
# flags: -march=mips32r2
	li	$4, 0x100000000		# error: does not fit in 32 bits
	lw	$4, 0x100000000($5)	# error: does not fit in 32 bits
	li.d	$31, 1.0		# error: two registers
	div	$4, $5, $0		# warning: division by zero
	bgeu	$4, 0, 1f		# warning: always taken
	addu	$1, $2, $3		# warning: .set noat
	.set	noat
	addu	$1, $2, $3
	sw	$4, 0x12345($5)		# error: needs $at
	la	$4, undefined($4)	# error: needs $at
	.set	noreorder
1:	b	1b
	li	$4, 0x12345		# warning: delay slot
	.set	nomacro
	li	$4, 0x12345		# warning: nomacro
	li	$4, 0x10000
