# Reported as ClangBuiltLinux/linux#1532 and ClangBuiltLinux/linux#763.
# flags: -march=mips64r2 -64 -EL
# words: 0a000042
	.set	virt
	tlbgwi
