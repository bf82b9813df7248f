# difftest: --endian little
# flags: -march=mips1
# flags: -march=mips32r2 -EL -KPIC
# flags: -march=mips32r2 -mmicromips
# flags: -march=mips64r2 -64
	.irp	name, ulh, ulhu, ush, ulw, usw
	.irp	address, 0($5), 0($4), 2046($5), 0x7fff($5), 0x12345($5), datum, undefined+4($5)
	\name	$4, \address
	.endr
	.endr
	.data
datum:	.word	0
