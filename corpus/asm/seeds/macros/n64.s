# difftest: --abi n64 --no-abicalls
# flags: -march=mips64r2 -64
1:	ddiv	$4, $5, $6
	ddiv	$4, $5, 1
	drol	$4, $5, $0
	dli	$4, 0xffffffff
	dli	$4, 0x100008000
	dli	$4, 0x1ffff0000
	dli	$4, 0x800000009abcdef0
	lw	$4, outside($4)
	ld	$4, outside
	ulw	$4, outside-4
	blel	$0, 1, 1b
