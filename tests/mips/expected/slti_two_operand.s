# Reported as ClangBuiltLinux/linux#1526.
# flags: -march=mips64r2 -64 -EL
# words: 4d00b52a
	slti	$21, 77
