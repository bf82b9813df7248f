# What only LLVM takes. The bytes are LLVM 22's.
# flags: -march=mips64r6 -64 -mmsa -mdsp -mvirt
	.set noreorder
	.set noat
	add.s $2, $4, $6                        # 46062080
	addv.w $1, $2, $3                       # 7843104e
	move $t4, $t0                           # 01806025
	rdhwr $3, $hwr_ulr                      # 7c03e83b
	cfcmsa $2, $msacsr                      # 787e0899
	lui $2, -1                              # 3c02ffff
	auipc $2, -1                            # ec5effff
	aluipc $2, -32768                       # ec5f8000
	jalrc $31                               # f81f0000
	rddsp $2, 1023                          # 7fff14b8
	wrdsp $2, 64                            # 7c4204f8
	mfhgc0 $2, $3, 1                        # 40621c01
	mthgc0 $2, $3, 1                        # 40621e01
	addu $2, $3, %lo(0x12344)               # 24622344
	or $2, $3, %lo(0x12344)                 # 34622344
