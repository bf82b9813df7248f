# difftest: --cpu mips2 --ase trap --no-abicalls
	div	$4, $5, 0
	rem	$4, $5, $6
	mulo	$4, $5, 1
