# Reported as capstone-engine/capstone#1634.
# flags: -march=mips32r2 -O1 -call_nonpic
# words: 46126534
	c.olt.s	$fcc5, $f12, $f18
