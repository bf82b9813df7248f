# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# A frame table written as data, whose long advances are shortened.
	.text
start:	nop
near:	.space	100
	.balign	8
far:	.space	1000
farther:
	.section .eh_frame, "a", @progbits
cie:	.4byte	cie_end - cie_start
cie_start:
	.4byte	0
	.byte	1
	.ascii	"zL\0"
	.uleb128 1
	.sleb128 -4
	.byte	31
	.uleb128 1
	.byte	0
	.balign	4
cie_end:
	.4byte	fde_end - fde_start
fde_start:
	.4byte	fde_start - cie, start, farther - start
	.byte	4
	.4byte	far - start
	.byte	4
	.4byte	near - start
	.byte	4
	.4byte	far - near
	.byte	4
	.4byte	farther - far
	.balign	4
fde_end:
