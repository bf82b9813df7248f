# Ways to write operands. The bytes are GNU as 2.40's.
# flags: -march=mips64r2 -32 -mmsa -mfp64
	.set noreorder
	.set noat
	ADDU $v0, $a0, $t9                      # 00991021
	addu $s8,$AT                            # 03c1f021
	addu   $kt0 , $ta0 , $zero              # 0180d021
	sll $2, $3                              # 00621004
	sll $2, 4                               # 00021100
	neg $2                                  # 00021022
	addiu $2, $3, 0xffff                    # 2462ffff
	lw $2, ($sp)                            # 8fa20000
	lw $2, ( $sp )                          # 8fa20000
	lw $2, (4 + 4)($sp)                     # 8fa20008
	lw $2, 8                                # 8c020008
	lw $2, %lo(0x12348)($3)                 # 8c622348
	lw $2, (%LO(0x12344) )($3)              # 8c622344
	lw $2, %lo(0x12340)+4($3)               # 8c622344
	lui $2, %hi(0x12348000)                 # 3c021235
	break                                   # 0000000d
	break 7                                 # 0007000d
	break 7, 3                              # 000700cd
	teq $2, $3                              # 00430034
	teq $2, 5                               # 044c0005
	jalr $9                                 # 0120f809
	jalr $2, $9                             # 01201009
	div $0, $4                              # 0004001a
	dsll $2, $3, 40                         # 0003123c
	dext $2, $3, 4, 40                      # 7c623901
	dext $2, $3, 36, 8                      # 7c623902
	dins $2, $3, 30, 8                      # 7c622f85
	mtc1 $2, $4                             # 44822000
	c.eq.s $f0, $f2                         # 46020032
	c.eq.s $fcc3, $f0, $f2                  # 46020332
	copy_s.w $2, $w3 [ 1 + 1 ]              # 78b21899
	splat.b $w1, $w2[$a0]                   # 78841054
