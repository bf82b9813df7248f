# difftest: --cpu mips1 --pic
1:	addu	$4, $5, 0
	sub	$4, $5, 0
	slt	$4, $5, 0
	slt	$4, $5, 0x8000
	seq	$4, $5, -0x8000
	sne	$4, $5, $6
	sne	$4, $5, 0
	sne	$4, $5, 1
	sne	$4, $5, -1
	sne	$4, $5, 0x12345
	sgt	$4, $5, 0
	sle	$4, $5, $0
	div	$4, $5, 1
	div	$4, $5, -1
	divu	$4, $5, $0
	divu	$4, $5, 0
	divu	$4, $5, -1
	rem	$4, $5, $6
	rem	$4, $5, 1
	rem	$4, $5, -1
	rem	$4, $5, 511
	mul	$4, $5, $6
	mul	$4, $5, 0
	mulo	$4, $5, 1
	mulou	$4, $5, 1
	rol	$4, $5, $6
	rol	$4, $5, 0
	rol	$4, $5, 1
	ror	$4, $5, $0
	ror	$4, $5, 1
	seq	$4, $0, 5
	sne	$4, $0, 5
	mulo	$0, $4, $5
	abs	$4
	trunc.w.d $f2, $f4, $5
	la	$4, outside($4)
	la	$4, table+0x12345
	la	$4, table+0x12345($4)
	sw	$4, outside
	ld	$4, outside
	ld	$4, outside($4)
	ld	$4, 0x12345($4)
	l.d	$f2, 0x7ffc
	jal	$4
	lui	$3, %hi(outside)
	bc1t	1b
	lui	$3, %hi(outside)
	jr	$31
	mflo	$4
	.set	noreorder
	mult	$4, $5
	.set	reorder
	mflo	$4
	.set	noreorder
	nop
	.set	reorder
	c.eq.s	$f2, $f4
	jr	$31
	.data
table:	.word	0
