# difftest: --abi n64
move $2,$t4
