# flags: -march=mips64r6 -64
	.set	micromips		# error: not supported
