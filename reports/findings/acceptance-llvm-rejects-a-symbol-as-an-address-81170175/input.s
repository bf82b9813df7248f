# difftest: --cpu mips32r2
lw $2,$L1($3)
$L1:
