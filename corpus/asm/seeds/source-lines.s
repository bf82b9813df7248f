# difftest:
# flags: -march=mips32r2 --gdwarf-5 --debug-prefix-map src=source --noexecstack
# flags: -march=mips64r2 -64 -g -L --strip-local-absolute --defsym given=4 -I include -o lines.o
# 1 "src/start.S"
	.globl	start
	.type	start, @function
start:	li	$2, 4001	/* two
				   lines */
# 20 "src/exit.h" 1
	syscall			// a comment
	.size	start, . - start
	.section .text.cold, "ax"
.Lcold:	b	.Lcold
	.section .debug_aranges, "ax"
