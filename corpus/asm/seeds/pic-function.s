# difftest: --pic
	.abicalls
	.text
	.globl	count
	.ent	count
count:	.frame	$sp, 32, $31
	.mask	0x80000000, -4
	.set	noreorder
	.cpload	$25
	.set	reorder
	addiu	$sp, $sp, -32
	sw	$31, 28($sp)
	.cprestore 16
	la	$4, total
	jal	outside
	lw	$31, 28($sp)
	addiu	$sp, $sp, 32
	jr	$31
	.end	count
	.comm	total, 4, 4
