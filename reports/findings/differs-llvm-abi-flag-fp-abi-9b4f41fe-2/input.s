# difftest: --cpu mips32r2
.set micromips
.set softfloat
lw $2,0($3)
