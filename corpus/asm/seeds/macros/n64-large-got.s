# difftest: --abi n64 --pic --ase xgot
	lw	$4, outside
	ulh	$4, outside
