# difftest:
# flags: -march=mips32r2
twice:	nop
twice:					# error: already defined
$4:					# error: cannot be a label
1x:					# error: a label is a name
	once = 1
	.equiv	once, 2			# error: already defined
	.word	1b			# error: comes before this
	.word	2f			# error: comes after this
	.word	2f			# error: never defined
	.word	undefined * 2		# error: is not defined
	.word	twice * 2		# error: expected a constant
	circle = circle + 1		# error: in terms of itself
	.size	twice, undefined	# error: is not defined
	.type	twice, @thing		# error: symbol type
	.globl	4			# error: expected a name
	.globl	twice .absent		# error: no section
	.local	.text			# warning: stays local
	.weakext twice, once		# error: already defined
	.comm	block, 4
	.comm	block, 8		# warning: keeps its size
	.weak	block			# error: weak and common
	alias = block			# error: common block
	.comm	negative, -1		# warning: out of range
	.lcomm	odd, 4, 3		# error: power of two
	.weakref self, self		# error: itself
	.symver	twice, plain		# error: with a version
	.symver	undefined, a@@V1	# error: needs a definition
	.reloc	0, R_NOTHING		# error: name of a relocation
	.reloc	undefined, R_MIPS_32	# error: is not defined
	.reloc	4096, R_MIPS_32		# error: outside the contents
	.reloc	end, R_MIPS_64		# error: past the end
	register = $4
	.word	register		# error: is a register
	.balign	16
end:
