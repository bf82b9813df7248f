# difftest:
	.ifndef	included
	included = 1
	.include "includes.s"
	.data
	.incbin	"includes.s", 2, 8
	.else
	.warning "read again"
	nop
	.endif
