# difftest: --pic
# flags: -march=mips32r2 -KPIC
# flags: -march=mips32r2 -KPIC -mmicromips -EL
# flags: -march=mips32r6 -KPIC
# flags: -march=mips64r2 -KPIC -n32
# flags: -march=mips64r2 -KPIC -64 -EL
	.weak	weak
	.globl	global
start:	nop
global:	nop
weak:	nop
	.irp	target, start, global, weak, undefined, elsewhere
	b	\target
	.endr
	.irp	operator, hi, got, lo, call16, got_hi, got_lo, gp_rel, got_disp, got_page, got_ofst
	.irp	symbol, start, global, string, undefined+4
	addiu	$2, $2, %\operator(\symbol)
	.endr
	.endr
	.irp	operator, tlsgd, tlsldm, dtprel_hi, dtprel_lo, tprel_hi, tprel_lo, gottprel
	addiu	$2, $2, %\operator(thread_local)
	.endr
	# Each %hi takes the addend of the %lo that it is paired with.
	lui	$2, %hi(far+0x7ffc)
	lui	$3, %hi(far+0x10)
	lw	$2, %lo(far+0x8000)($2)
	lw	$3, %lo(far+0x10)($3)
	lui	$2, %hi(0x12348765)
	addiu	$2, $2, %lo(later_constant)
	later_constant = 0x12348765

	.section .text.other, "ax"
	nop
elsewhere: nop
	.section .rodata.str, "aMS", @progbits, 1
	.asciiz	"first"
string:	.asciiz	"second"
	.data
	.byte	1
aligned: .word	aligned, string, string+1, undefined - .
	.dword	start
