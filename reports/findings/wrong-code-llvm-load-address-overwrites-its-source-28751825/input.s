# difftest: --abi n64
la $2,0x8000($2)
