# difftest:
# flags: -march=mips32r2
	.macro	again
	again
	.endm
	again				# error: nested deeper
