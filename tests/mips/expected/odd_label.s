# A label before padding names what follows it. GNU as 2.40 leaves this one at 5.
# flags: -march=mips32r2
# words: 01000000 00000004
# relocations: 4 R_MIPS_32 .text
	.byte	1
datum:	.word	datum
