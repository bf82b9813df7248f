# llvm/llvm-project#67951, #151453 and #80535.
# flags: -march=mips32r2 -call_nonpic
	j	0x123			# error: multiple of 4
	bc1tl	22			# error: multiple of 4
	beql	$19, ($20), 64		# error: beql
	.abicalls
	jal	0x240			# error: needs a symbol
