# difftest: --cpu mips1 --no-abicalls
	lw	$2, 0($4)
	mult	$2, $5
	mflo	$3
	mtc1	$3, $f0
	cvt.s.w	$f2, $f0
	ulw	$6, 1($4)
