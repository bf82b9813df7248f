# difftest: --no-abicalls
# flags: -march=mips1
# flags: -march=mips1 -G0 -EL
# flags: -march=mips32r2 -KPIC -mfp64
# flags: -march=mips2 -G0 -mfpxx
# flags: -march=mips64r2 -n32 -G0
	.irp	number, 0, 1.0, -2.5, 1.1, 1e10
	.irp	target, $4, $f2
	li.s	\target, \number
	li.d	\target, \number
	.endr
	.endr
