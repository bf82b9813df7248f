# difftest:
# flags: -march=mips32r2
	.data
	.byte	256			# warning: does not fit in 8 bits
	.byte	1,			# warning: operand is missing
	.byte	1 +			# warning: operand is missing
	.byte	1:0			# warning: must be positive
	.byte	1 / 0			# warning: division by zero
	.byte	1 << 64			# warning: gives 0
	.byte	(1			# error: expected ')'
	.byte	09			# error: not an integer
	.byte	1 + 0x10000000000000000	# error: 64 bits
	.byte	$4 + 1			# error: cannot be part of an expression
	.byte	*			# error: expected an expression
	.byte	late			# error: does not fit in 1 byte
	.bite	1			# error: did you mean '.byte'
	.nothing_like_it		# error: unknown directive
	.octa	undefined		# error: must be known
	.float	x			# error: floating-point number
	.float	1e60			# warning: infinity
	.float	0x:123456789		# error: too many digits
	.dc.x	x			# error: floating-point number
	.ds.x	-1			# warning: negative
	.ascii	text			# error: expected a string
	.base64	"a"			# error: base 64
	.space	-1			# warning: negative
	.space	1, 256			# warning: does not fit
	.space	undefined, undefined	# error: must be known
	.space	undefined		# error: is not defined
	.fill	1, 9			# warning: from 0 to 8
	.balign	3			# error: power of two
	.balign	4
	.byte	1
	.balignw 4, 1			# error: cannot be made of
	.org	0			# error: cannot move back
	.incbin	"absent.bin"		# error: cannot read
	.include "absent.inc"		# error: cannot read
	.fail	1			# error: failure 1
	.error				# error: asks for this
	)				# error: expected a label
	.bss
	.byte	1			# error: only hold zeros
	.ascii	"a"			# error: only hold zeros
	.space	1, 1			# warning: only hold zeros
	addu	$2, $3, $4		# error: only hold zeros
	late = 256
