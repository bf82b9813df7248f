# difftest: --cpu mips64r6 --abi n64
# flags: -march=mips64r6 -64
	.set	micromips		# error: not supported
