# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# Compact exception tables: inline, out of line, and falling back on an FDE.
	.cfi_sections .eh_frame_entry
f1:	.cfi_startproc
	.cfi_personality_id 2
	nop
	.cfi_fde_data 0x4, 0x40
	.cfi_endproc
f2:	.cfi_startproc
	.cfi_personality_id 2
	nop
	.cfi_fde_data 0x4, 0x40, 0x11
	.cfi_endproc
f3:	.cfi_startproc
	.cfi_personality_id 3
	nop
	.cfi_fde_data 0x4, 0x40, 0x11, 0x12
	.cfi_endproc
f4:	.cfi_startproc
	.cfi_personality 0x1b, DW.ref
	.cfi_lsda 0x1b, .LLSDA
	nop
	.cfi_fde_data 0x4, 0x40
	.cfi_endproc
	.cfi_inline_lsda 2
.LLSDA:	.byte 0x77, 0x78
	.text
f5:	.cfi_startproc
	nop
	.cfi_def_cfa_offset 32
	.cfi_endproc
f6:	.cfi_startproc
	.cfi_personality_id 2
	.cfi_lsda 0x1b, .LLSDA2
	nop
	.cfi_fde_data 0x4, 0x40, 1, 2, 3
	.cfi_endproc
	.cfi_inline_lsda 2
.LLSDA2:	.byte 0x79
	.section .text.x, "axG", @progbits, grp, comdat
f7:	.cfi_startproc
	.cfi_personality 0x1b, DW.ref
	.cfi_lsda 0x1b, foo
	nop
	.cfi_endproc
f8:	.cfi_startproc
	.cfi_personality 0, DW.ref
	nop
	.cfi_fde_data 9
	.cfi_endproc
f9:	.cfi_startproc
	.cfi_fde_data
	nop
	.cfi_endproc
	.text
f10:	.cfi_startproc
	.cfi_fde_data 1, 2, 3, 4
	.cfi_endproc
f11:	.cfi_startproc
	.cfi_personality_id 2
	.cfi_lsda 0x1b, .LLSDA3
	nop
	.cfi_endproc
	.cfi_inline_lsda 2
.LLSDA3: .byte	0x7a
