# difftest: --language disasm --cpu mips64r6 --abi n64 --ase msa
.word 0x00851095 # dlsa
.word 0xc8000004 # bc
.word 0xec580001 # ldpc
.word 0x7802080e # addv.b
