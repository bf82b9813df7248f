# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# Directives and operands that few programs use.
	.data
table:	.word	1:3, elsewhere:2, 6
	.byte	-1:2, 1 + 1:1 + 1
child:	.word	.startof.(.text), .sizeof.(.data) + 1
	.vtable_inherit	table, 0
	.vtable_inherit	child, parent
	.vtable_entry	table, 4
	.weakext	alias child

	held = $4
	.byte	$4 == $4, $4 != $4, $4 == $5, $a0 == $4, $fp == $s8, $f4 != $4, $4 == 4
	.byte	held == $4, $5 != held, $4 == $4 && 2, ($4 != $5) & 7

	.section .srdata
	.word	1
	.section .fast, "ad", @progbits, 1
	.linkonce discard
	.word	2
