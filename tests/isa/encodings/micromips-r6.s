# microMIPS release 6, which GNU as lacks. The bytes are LLVM 22's.
# flags: -march=mips32r6 -32 -mdspr2 -mginv
	.set micromips
	.set noreorder
	nop                                     # 00000000
	addu $2, $3, $4                         # 00831150
	addu16 $2, $3, $4                       # 05c4
	subu16 $16, $17, $7                     # 04f1
	and16 $2, $3                            # 4531
	or16 $2, $3                             # 4539
	xor16 $2, $3                            # 4538
	not16 $2, $3                            # 4530
	move16 $9, $10                          # 0d2a
	movep $4, $21, $20, $19                 # 45ef
	lw $2, 8($3)                            # fc430008
	lw16 $2, 8($3)                          # 6932
	lw $2, 8($sp)                           # 4842
	lwm $16, $17, $31, 8($sp)               # 4522
	swm16 $16, $31, 60($sp)                 # 44fa
	break16 8                               # 461b
	sdbbp16 15                              # 47fb
	jrc16 $9                                # 4523
	jalr $9                                 # 452b
	jrcaddiusp 124                          # 47f3
	jalrc $9, $10                           # 012a0f3c
	jalrc.hb $9                             # 03e91f3c
	jic $9, -4                              # a009fffc
	jialc $9, 4                             # 80090004
	mul $9, $10, $12                        # 018a4818
	muh $9, $10, $12                        # 018a4858
	mulu $9, $10, $12                       # 018a4898
	muhu $9, $10, $12                       # 018a48d8
	div $9, $10, $12                        # 018a4918
	mod $9, $10, $12                        # 018a4958
	divu $9, $10, $12                       # 018a4998
	modu $9, $10, $12                       # 018a49d8
	seleqz $9, $10, $12                     # 018a4940
	selnez $9, $10, $12                     # 018a4980
	aui $9, $10, 65535                      # 112affff
	lui $9, 4                               # 11200004
	auipc $9, -1                            # 793effff
	aluipc $9, 4                            # 793f0004
	addiupc $9, -8                          # 7927fffe
	bitswap $9, $10                         # 01490b3c
	align $9, $10, $12, 3                   # 014c4e1f
	lsa $9, $10, $12, 4                     # 012a660f
	ll $9, -256($10)                        # 612a3100
	sc $9, 255($10)                         # 612ab0ff
	lwc2 $9, -1024($10)                     # 212a0400
	sdc2 $9, 1023($10)                      # 212aa3ff
	synci 8($10)                            # 418a0008
	dvp $9                                  # 0009197c
	evp $9                                  # 0009397c
	sigrie 65535                            # 003fffff
	rdhwr $9, $10, 7                        # 012a39c0
	mfhc0 $9, $10, 3                        # 012a18f4
	ginvi $9                                # 0009617c
	ginvt $9, 2                             # 0009757c
	sel.d $f2, $f4, $f6                     # 54c412b8
	seleqz.s $f2, $f4, $f6                  # 54c41038
	selnez.d $f2, $f4, $f6                  # 54c41278
	maddf.s $f2, $f4, $f6                   # 54c411b8
	msubf.d $f2, $f4, $f6                   # 54c413f8
	min.s $f2, $f4, $f6                     # 54c41003
	mina.d $f2, $f4, $f6                    # 54c41223
	max.d $f2, $f4, $f6                     # 54c4120b
	maxa.s $f2, $f4, $f6                    # 54c4102b
	rint.d $f2, $f4                         # 54820220
	class.s $f2, $f4                        # 54820060
	cmp.eq.s $f2, $f4, $f6                  # 54c41085
	cmp.sule.d $f2, $f4, $f6                # 54c413d5
	cmpgu.lt.qb $9, $10, $12                # 598a4905
	shllv_s.ph $9, $10, $12                 # 014c4c0e
	wrdsp $9                                # 0127d67c
