# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# Macros, loops and conditions.
	.data
	.macro	show a=preset, b, rest:vararg
	.ascii	"[\a|\b|\rest]"
	.endm
	show
	show	1, 2, 3, 4
	show	1 2 3 4
	show	1 + 2, (3 4)
	show	"a b", c
	show	b=2, a=1
	show	, x
	SHOW	'a

	.macro	count from:req, to
	.byte	\from
	.if	\to - \from
	count	"(\from + 1)", \to
	.endif
	.endm
	count	0, 5

	.macro	outer name
	.macro	make_\name value
label_\name\()_\@: .byte \value
	.exitm
	.byte	99
	.endm
	.endm
	outer	x
	make_x	7
	.purgem	make_x
	outer	x
	make_x	8

	i = 0
	.rept	3
	.rept	2; .byte i; i = i + 1; .endr
	.endr
	.rept	0
	.error	"never"
	.endr
	.irp	item, 1, 2 3
	.irpc	digit, 45
	.byte	\item\digit
	.endr
	.endr
	.irp	nothing
	.byte	1\nothing
	.endr

	.if	0
	.if	unknown
	not an instruction
	.else
	.endif
	.elseif	i == 6
	.byte	1
	.else
	.byte	2
	.endif
	.ifdef	i; .byte 3; .endif
	.ifndef	j; .byte 4; .endif
	.ifb; .byte 5; .endif
	.ifnb	x; .byte 6; .endif
	.ifc	a b, a  b; .byte 7; .endif
	.ifnc	a, b; .byte 8; .endif
	.ifeqs	"a", "a"; .byte 9; .endif
	.iflt	-1; .byte 10; .endif
	.ifge	-1; .byte 11; .endif

	.altmacro
	.macro	alternate text, number
	LOCAL	here
here:	.ascii	"text&number"
	.byte	number, . - here, \number&1
	.endm
	alternate <a, b!>>, %2 * 3
	alternate plain, 4
	.noaltmacro
