# Reported as llvm/llvm-project#217373.
# flags: -march=mips32r2 -O1 -KPIC -mno-pdr
# words: afbc0018 8f990000 27390018 0320f809 00000000 8fbc0018 00641026
# relocations: 4 R_MIPS_GOT16 .text,8 R_MIPS_LO16 .text,c R_MIPS_JALR helper
	.text
	.ent	outer
outer:	.frame	$sp, 40, $31
	.cprestore 24
	jal	helper
	.end	outer
helper:	xor	$2, $3, $4
