# difftest: --cpu mips1 --no-abicalls
# flags: -march=mips1 -G0
# flags: -march=mips2 -EL
	ld	$4, 0x7ffc($5)
	sd	$4, table + 0x7ffc
	ld	$4, 0x17ffc($4)
	s.d	$f2, table
	l.s	$f2, table
	lwc1	$22, table
	swc1	$20, table($4)
	ulw	$4, %lo(table)($5)
	lw	$4, %lo(4)($5)
	seq	$4, $0, $5
	.set	volatile
	.set	nosym32
	.set	fp=xx
	.set	fp=default
	.set	arch = R4K
	.data
table:	.word	0
