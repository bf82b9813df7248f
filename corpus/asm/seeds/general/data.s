# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# Every directive that adds data or padding.
	.data
	.byte	1, -1, 255, -128
	.2byte	0x1234
	.4byte	0x12345678
	.8byte	0x123456789abcdef0
	.dc.b	1
	.dc.w	2
	.dc.l	3
	.ascii	"a\tb\n\0\101\x41\\\"", "; # /* not a comment */", "é"
	.asciz	"one", "two" "three"
	.string16 "ab"
	.string32 "c"
	.balign	8
	.float	1.5, -0.1, 1e10, 0f2.5, inf, -inf, nan, 1e-40, 3, .5
	.balign	8
	.double	1.5, -0.1, 1e300, 0d2.5, 4.9e-324, nan, 0x:4008
	.uleb128 0, 127, 128, 0xffffffffffffffff, 0x1ffffffffffffffff, end - start
	.sleb128 0, 63, 64, -64, -65, 0xffffffffffffffff, start - end
start:	.space	3
	.space	130, 0x55
	.skip	later
	.zero	1
	.fill	2, 3, 0x010203
	.fill	2, 8, -1
	.fill	later
	.dcb.w	2, 7
	.ds.l	1
end:	.byte	1
	.balign	8, 0xaa
	.byte	2, 3
	.balignw 8, 0x1234
	.byte	3
	.p2align 4,, 3
	.p2align 2,, 3
	.p2alignl 4, 0x01020304
	.org	. + 5, 9
	. = start + 512
	.byte	4
	later = 5

	.bss
	.space	100000
	.byte	0
	.balign	64
zeros:	.space	4
	.globl	zeros

	.struct	8
field0:	.space	3
	.balign	4
field1:	.space	4
size:
	.data
	.byte	field0, field1, size
	.ident	"a comment"
	.version "1.0"
