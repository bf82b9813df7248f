# difftest:
# flags: -march=mips32r2
	.file	0 "a.c" md5 none	# error: expected a checksum
	.loc_mark_labels 1
block:
