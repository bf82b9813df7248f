# Reported as ClangBuiltLinux/linux#1831.
# flags: -march=mips32r2 -O1 -call_nonpic -EL
# words: 0094feff 000c
# relocations: 0 R_MICROMIPS_PC16_S1 spin
	.set	micromips
	.set	noreorder
spin:	b32	spin
	nop
