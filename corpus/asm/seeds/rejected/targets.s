# difftest: --no-abicalls
# flags: -march=mips32r2
	beqz	$4, far		# error: out of range
	b	near + 2		# error: misaligned
	j	near + 2		# error: misaligned
	b	compressed		# error: microMIPS code
	jalx	near			# error: other encoding
	addiu	$2, $2, large		# error: does not fit in 16 bits
	lw	$2, %got(4)($28)	# error: needs a symbol
	lw	$2, %gp_rel(undefined + 0x8000)($28) # error: does not fit
	lui	$2, %tprel_hi(near)	# error: thread-local
	.byte	undefined		# error: single byte
	.dword	undefined - .		# error: 32-bit datum
near:	nop
	.space	0x20000
far:	nop
	.set	micromips
compressed: nop
	large = 0x10000
