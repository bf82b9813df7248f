# difftest:
# flags: -march=mips32r2 --gdwarf-4
	nop
	.file	0 "/work" "main.c" md5 0x00112233445566778899aabbccddeeff
	.file	1 "main.c" md5 0x00112233445566778899aabbccddeeff
	.cfi_startproc
	.loc	1 1
	nop
	.loc_mark_labels 1
block:	.loc	1 2
	.space	200
	.loc	1 30
	nop
	.cfi_label inside
	.cfi_escape 0x2e, last - block
last:	.cfi_endproc
	.xstabs	".stab.index", "main", 32, 0, 0, 0
