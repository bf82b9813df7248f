# difftest: --cpu mips32r2 --ase micromips --language disasm
.hword 0x4000, 0x0002
