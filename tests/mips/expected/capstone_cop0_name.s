# Reported as capstone-engine/capstone#209.
# flags: -march=mips32r2 -O1 -call_nonpic
# words: 40917000
	mtc0	$17, $14
