# In a 32-bit division 0xffffffff is -1, so the one quotient that overflows must trap.
# flags: -march=mips64 -64
# words: 00031022 00001025
	div	$2, $3, 0xffffffff
	rem	$2, $3, 0xffffffff
