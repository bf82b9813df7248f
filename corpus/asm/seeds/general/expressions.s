# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# Operators, their precedence, and the ways to write a number.
	.data
	.4byte	1 + 2 * 3, (1 + 2) * 3, [1 + 2] * 3, 1 | 2 + 4, 1 + 2 << 3, 7 & 3 ^ 1, 6 ! 3
	.4byte	-7 / 2, -7 % 2, 1 < 2, 2 <= 1, 1 == 1, 1 != 1, 1 <> 2, 2 > 1 + 1, -1 < 1
	.4byte	1 && 2, 0 || 0, 1 || 0 && 0, !5, !0, ~5, - -5, +5, 1 < < 4
	.8byte	-1 >> 1, 1 << 63, 0xffffffffffffffff, -0x8000000000000000
	.4byte	010, 0x1F, 0X1f, 0b101, 0B11, 10U, 10UL, 0x10ll
	.byte	'a, 'b', '\n', '\\', '#', ';', '"', ' '
	.balign	16
	.octa	0x0123456789abcdef0011223344556677, -1, -2 * 3, 0xffffffffffffffff
first:	.4byte	last - first, (last - first) / 4, (last - first) << 1 | 1, first - last
	.byte	last - first, last > first, last == first
	.balign	4
	.4byte	. - first, outside + 4, 4 + outside, outside - 4, first + (last - first), outside - .
	.4byte	outside + (last - first), outside - outside
1:	.4byte	1b, 1f, 10f, 0f
1:
10:
0:	.4byte	0b, 1b
	.half	last - .
	.dword	2
	.balign	4
1$:	.4byte	1$, 2$
2$:
scope:	.4byte	1$
1$:
last:
