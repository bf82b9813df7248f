# flags: -march=mips1
# flags: -march=mips2 --trap -EL
# flags: -march=mips32r2
# flags: -march=mips32r2 -mmicromips
# flags: -march=mips3 -64 --defsym WIDE=1
# flags: -march=mips64r2 -n32 --defsym WIDE=1
# flags: -march=octeon -64 --defsym WIDE=1
	.macro	each_operand names:vararg
	.irp	name, \names
	.irp	operand, $6, $0, 0, 1, -1, 31, 511, 0x7fff, 0x8000, -0x8000, 0xffff, 0x12345, 0x80000000
	\name	$4, $5, \operand
	\name	$4, $4, \operand
	.endr
	.endr
	.endm

	each_operand add, addu, sub, subu, and, or, xor, nor, slt, sltu
	each_operand seq, sne, sge, sgeu, sgt, sgtu, sle, sleu
	each_operand div, divu, rem, remu, mul, mulo, mulou, rol, ror
	abs	$4
	abs	$4, $5
	.set	push
	.set	nomicromips
	.set	mips1
	.align	2
	trunc.w.d $f2, $f4, $5
	.set	pop
	.ifdef	WIDE
	each_operand dadd, daddu, dsub, dsubu, ddiv, ddivu, drem, dremu, dmul, dmulo, dmulou, drol, dror
	dabs	$4, $5
	.irp	upper, 0, 1, 0xffff, 0x7fff0000, 0x80000000, 0xffffffff, 0x12345678
	.irp	lower, 0, 1, 0x8000, 0xffff0000, 0x80000000, 0xffffffff, 0x9abcdef0
	dli	$4, (\upper << 32) | \lower
	.endr
	.endr
	.endif
