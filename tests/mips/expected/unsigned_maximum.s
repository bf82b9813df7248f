# Nothing is above the largest unsigned number. GNU as 2.40 always takes the first branch, and
# never the second.
# flags: -march=mips64r2 -64 -O1
# words: 00000000 10000001 00000000
	bgtu	$4, -1, 1f
	bleu	$4, -1, 1f
1:
