# difftest:
	.set	count, $4
	addiu	$count, $count, 1
	.data
	.float	0x1.8p1
	.base64	"YQ==", "YmNkZWY="
	.align	3, 0, 2
	.macro	numbered
	.byte	\+
	.endm
	numbered
	numbered
	.addrsig
