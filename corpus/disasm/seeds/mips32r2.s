# difftest: --language disasm --cpu mips32r2
.word 0x00851021 # addu
.word 0x8fa4fff8 # lw with a negative offset
.word 0x1085fffe # beq backwards
.word 0x0c000100 # jal
.word 0x46241000 # add.d
.word 0x7c823900 # ext
.word 0x00601025 # or, printed as move
.word 0x0000003f # reserved
