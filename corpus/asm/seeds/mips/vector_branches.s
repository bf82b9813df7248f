# difftest: --cpu mips32r5 --ase msa
# flags: -march=mips32r5 -mmsa --relax-branch
# flags: -march=mips32r5 -mmsa --relax-branch -mmicromips
1:	bz.b	$w0, 2f
	bnz.d	$w1, 2f
	bz.v	$w2, 1b
	.space	0x20000
2:	bnz.v	$w3, 1b
