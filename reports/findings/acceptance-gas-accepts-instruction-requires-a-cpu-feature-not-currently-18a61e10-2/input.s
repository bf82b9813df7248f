# difftest: --cpu mips32r6
cvt.s.pu $f0,$f2
