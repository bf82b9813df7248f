# difftest:
# flags: -march=mips32r2
	.popsection			# warning: go back
	.section a, "q"			# error: not a section flag
	.section b, "a", @thing		# warning: not a section type
	.section b, "aw"		# error: other flags
	.section c, "aM"		# warning: is missing
	.section d, "aM", @progbits, -1	# error: out of range
	.section e, "d"			# error: needs the flag 'a'
	.section f, "a", @progbits, unique, -1 # error: out of range
	.section g, "aG", @progbits, group
	.attach_to_group other		# warning: already in a group
	.section h, "ao", @progbits, absent # error: not defined
	.section .data, "awM", @progbits, 1 # error: other flags
	.section i, "", @18		# error: only the assembler
	.section .lit8
	li.d	$f2, 1.1		# error: cannot stand there
	.data
f:	.ent	f			# warning: code section
	.text
g:	.ent	g			# warning: no '.end'
	.end				# warning: should be
