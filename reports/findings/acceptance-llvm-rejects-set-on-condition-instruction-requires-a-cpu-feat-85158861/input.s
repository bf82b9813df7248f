# difftest: --cpu mips32r2
sge $2,$3,0x80000000
