# difftest: --fp 64
	li.d	$f2, 1.5
	l.d	$f4, 8($4)
	c.lt.d	$fcc1, $f2, $f4
	bc1t	$fcc1, 1f
	madd.d	$f0, $f2, $f4, $f6
1:	trunc.w.d $f8, $f0
	mfc1	$2, $f8
