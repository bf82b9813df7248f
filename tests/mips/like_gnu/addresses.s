# flags: -march=mips1
# flags: -march=mips32r2 -G0 -EL
# flags: -march=mips1 -KPIC
# flags: -march=mips1 -KPIC -xgot
# flags: -march=mips32r2 -mmicromips -KPIC
# flags: -march=mips32r6
# flags: -march=mips64r2 -n32 -KPIC
# flags: -march=mips64r2 -64
# flags: -march=mips64r2 -64 -msym32
# flags: -march=mips64r2 -64 -KPIC -xgot
	.extern	small_extern, 4
	.comm	small_common, 4
	.comm	large_common, 100
	.data
	.space	12
earlier: .space	8
	.text
	.irp	address, earlier, later+4, exported, small, small_extern, small_common, large_common, undefined-4, 0x7ffc, 0x12345
	.irp	name, la, lw, sw, ld, sd
	\name	$4, \address
	\name	$4, \address($4)
	.endr
	l.d	$f2, \address($5)
	la	$25, \address
	.endr
	la	$4, later+0x12345
	la	$4, exported+0x12345($4)
	.data
later:	.space	8
exported: .space 8
	.globl	exported
	.sdata
small:	.space	8
