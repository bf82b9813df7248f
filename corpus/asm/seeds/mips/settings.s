# difftest: --fp xx
# flags: -march=mips2 -mfpxx
# flags: -march=mips32r2 -mfp64 -mno-odd-spreg -mnan=2008
# flags: -march=mips32r5 -mmsa -mdspr2 -mvirt -call_nonpic
# flags: -march=mips64r2 -msoft-float
# flags: -march=octeon2 -64 -msingle-float
# flags: -march=mips3 -mabi=o64
# flags: -march=mips3 -mabi=eabi -mgp64
	.module	mt
	.set	push
	.set	mips64r2
	ld	$4, 8($5)
	.set	arch=mips2
	ld	$4, 8($5)
	.set	at=$26
	lw	$4, 0x12345($4)
	.set	micromips
	.globl	compressed
compressed: nop
	.align	3
	.set	pop
	lw	$4, 0x12345($4)
	.set	mips0
	ld	$4, 8($5)
