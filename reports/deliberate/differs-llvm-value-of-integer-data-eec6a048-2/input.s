# difftest: --cpu mips32r2
.data
.word 0 ! !1
