# difftest: --language disasm --cpu mips32r2 --ase micromips
.hword 0x0c85 # move
.hword 0x6d24 # addiur2
.hword 0x3085, 0x0010 # addiu
.hword 0x94a4, 0x0004 # beq
