# Only LLVM has microMIPS release 6. It has no forbidden slots, and local distances are filled in.
# flags: -march=mips32r6 -mmicromips
# words: 81200002 94000000 97fffffa
start:	beqzc	$9, 1f
	bc	1f
1:	bc	start
