# difftest: --cpu mips32r6
beqzalc $0,1f
1: nop
