# difftest: --cpu mips32r2
lui $2,%hi(%neg(%gp_rel(x)))
