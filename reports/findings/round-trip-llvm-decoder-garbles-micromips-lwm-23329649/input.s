# difftest: --cpu mips32r2 --ase micromips --language disasm
.hword 0x4508
