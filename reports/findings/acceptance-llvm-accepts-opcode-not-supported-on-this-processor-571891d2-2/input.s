# difftest: --ase single-float
add.d $f0,$f2,$f4
