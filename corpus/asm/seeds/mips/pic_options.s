# difftest: --no-abicalls
# flags: -march=mips32r2
# flags: -march=mips64r2 -n32
	.option	pic0
	b	far
	jal	far
	lui	$2, %hi(far)
	addiu	$2, $2, %lo(far)
	lui	$2, %hi(far)
	.space	0x20000
	.option	pic2
far:	.cplocal $4
	.cpsetup $25, $2, far
	la	$5, far
	.cpreturn
	.reloc	., R_MIPS_GOT16, 4
	nop
	.reloc	., BFD_RELOC_32, outside
	.word	0
	.ehword	outside
	.dtprelword thread
	.nan	2008
