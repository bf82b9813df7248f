# difftest: --cpu mips32r2
.ifc a b,a  b
.word 1
.endif
