# difftest: --abi n64
dli $4,0xfffffffffffff
bne $4,79,1f
1: nop
