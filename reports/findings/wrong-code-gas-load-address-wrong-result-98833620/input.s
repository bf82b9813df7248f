# difftest: --abi n64
dla $1,x
