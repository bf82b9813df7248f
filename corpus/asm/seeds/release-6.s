# difftest: --cpu mips64r6 --abi n32 --ase msa
again:	lwpc	$2, value
	beqzc	$2, done
	bltuc	$2, $3, again
	addv.w	$w0, $w1, $w2
	copy_s.h $4, $w0[3]
done:	jic	$31, 0
value:	.word	7
