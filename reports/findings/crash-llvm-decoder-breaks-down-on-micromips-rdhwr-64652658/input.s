# difftest: --cpu mips32r2 --ase micromips --language disasm
.hword 0x021d, 0x6b3c
