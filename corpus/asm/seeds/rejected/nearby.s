# difftest: --cpu mips64r6 --abi n64 --pic
# flags: -march=mips64r6 -64 -KPIC
1:	lapc	$2, 1b + 1		# error: misaligned
	lwpc	$2, 1b + 2		# error: misaligned
	lwupc	$2, 1b + 3		# error: misaligned
2:	ldpc	$2, 1b + 0x100004	# error: misaligned
	lwupc	$2, 1			# error: misaligned
	ldpc	$2, 2b + 4
	ll	$2, x + 0x8000($8)	# error: must fit in 16 bits
	ll	$2, x + 0x7fff($8)
	.set	mips64r2
	.set	micromips
	lwp	$2, x - 0x8001		# error: must fit in 16 bits
