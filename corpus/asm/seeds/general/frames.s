# difftest: --cpu mips64r2 --abi n32 --no-abicalls
# Call frame information, in both tables.
	.cfi_sections .eh_frame, .debug_frame
	.text
one:	.cfi_startproc
	nop
	.cfi_def_cfa_offset 32
	.cfi_offset 31, -4
	.cfi_rel_offset 16, 8
	.cfi_offset 70, 8
	.space	100
	.cfi_remember_state
	.cfi_adjust_cfa_offset 8
	.cfi_restore 31, 70
	.space	1000
	.cfi_restore_state
	.cfi_adjust_cfa_offset -64
	.cfi_register 1, 2
	.space	70000
	.cfi_undefined 3
	.cfi_same_value 4
	.cfi_val_offset 5, -8
	.cfi_def_cfa 30, 16
	.cfi_def_cfa_register 29
	.cfi_escape 0x2e, 4
	.cfi_endproc
two:	.cfi_startproc
	.cfi_personality 0x80, personality
	.cfi_lsda 0, area
	nop
	.cfi_endproc
three:	.cfi_startproc simple
	.cfi_signal_frame
	.cfi_return_column 2
	.cfi_def_cfa 29, 8
	nop
	.cfi_endproc
four:	.cfi_startproc
	nop
	.cfi_val_encoded_addr 3, 0, area
	.cfi_endproc
	.data
area:	.4byte	0
