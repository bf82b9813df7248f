# difftest: --cpu mips1
lw $2,0($4)
addu $3,$2,$2
