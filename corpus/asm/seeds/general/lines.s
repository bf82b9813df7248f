# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# A DWARF 5 line table, with views.
	.file	0 "/work" "src/main.c"
	.file	1 "src/main.c"
	.file	2 "/usr/include/stdio.h"
	.file	3 "other" "local.h"
	.text
	.loc	1 3 1 view -0
	.loc	1 4 1 view .Lfirst
	nop
	.loc	2 400 7 is_stmt 0 view .Lsecond
	.loc	2 5 1 discriminator 300 view .Lthird
	.loc	2 5 2 view -0
	nop
	.space	20
	.loc	3 6 prologue_end is_stmt 1
	.loc	3 7 epilogue_begin basic_block isa 1
	nop
	.space	70000
	.loc	1 2
	nop
	.section .text.other, "ax"
	.loc	1 9
	nop
	.section .debug_info, "", @progbits
	.4byte	0
	.uleb128 .Lfirst, .Lsecond, .Lthird
	.byte	.Lthird
