# difftest: --pic
# flags: -march=mips32r2
# flags: -march=mips1 -KPIC
# flags: -march=mips1 -KPIC -xgot -mno-shared
# flags: -march=mips32r2 -KPIC -mmicromips
# flags: -march=mips64r2 -KPIC -n32 -mno-shared
# flags: -march=mips64r2 -KPIC -64 -xgot -EL
	.globl	caller
	.ent	caller
caller:	.frame	$sp, 32, $31
	.mask	0x80000000, -4
	.fmask	0x00300000, -8
	.set	noreorder
	.cpload	$25
	.set	reorder
	.cpsetup $25, 8, caller
	.cprestore 16
	.irp	order, noreorder, reorder
	.set	\order
	.irp	callee, helper, caller, undefined, $25
	jal	\callee
	addiu	$2, $2, 100
	.endr
	.endr
	.cpadd	$4
	.cpreturn
	j	helper
	.end	caller
helper:	jr	$31
	.data
	.word	helper, caller + 4
