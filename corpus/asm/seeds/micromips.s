# difftest: --ase micromips
	.set	micromips
	.set	noreorder
f:	addiu	$sp, $sp, -16
	swm	$16-$17, $31, 4($sp)
	jals	g
	move	$4, $16
	beqz	$2, f
	lw	$3, 4($2)
	jr	$31
	addiu	$sp, $sp, 16
