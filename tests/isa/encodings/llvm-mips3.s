# What only LLVM takes on the early ISAs. The bytes are LLVM 22's.
# flags: -march=mips3 -64
	.set noreorder
	.set noat
	sync 0                                  # 0000000f
	dsubi $sp, $s4, -27705                  # 629d6c39
