/* A MIPS program for QEMU: runs each frame of a batch (../frame.h), and waits for the next batch.
   Descriptor 3 is the shared memory, and a byte on descriptor 4 passes the turn. */
#include "oracles/qemu/frame.h"

#if WIDE
#define ADDRESS dla
#define LOAD ld
#define STORE sd
#define POINTER .dword
#define CALL(o32, n64) li $2, 5000 + n64; syscall
#else
#define ADDRESS la
#define LOAD lw
#define STORE sw
#define POINTER .word
#define CALL(o32, n64) li $2, 4000 + o32; syscall
#endif

#define SYS_READ CALL(3, 0)
#define SYS_WRITE CALL(4, 1)
#define SYS_MMAP CALL(90, 9)
#define SYS_SIGACTION CALL(194, 13)
#define SYS_SIGALTSTACK CALL(206, 129)
#define SYS_EXIT CALL(246, 205)
#define ON_STACK_NO_DEFER 0x48000000
#define SHARED_FIXED 0x11
#define STACK_SIZE 0x4000

        .macro map address, size, protection, offset
        li $4, \address
        li $5, \size
        li $6, \protection
        li $7, SHARED_FIXED
        li $8, 3
        li $9, \offset
        sw $8, 16($sp)
        sw $9, 20($sp)
        SYS_MMAP
        bnez $7, leave
        .endm

        .macro turn
        li $4, 4
        ADDRESS $5, current
        li $6, 1
        .endm

        .macro each_gpr operation
        .set noat
        .irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,28,29,30,31
        \operation $\n, FRAME_GPRS + 8 * \n($26)
        .endr
        .set at
        .endm

        .macro each_fpr operation
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        .if FPRS == 32 || \n % 2 == 0
        \operation $f\n, FRAME_FPRS + 8 * \n($26)
        .endif
        .endr
        .endm

        .text
        .globl __start
__start:
        ADDRESS $sp, arguments
        map RUNNER_FRAMES, RUNNER_FRAMES_SIZE, 3, RUNNER_CODE_SIZE
        ADDRESS $4, signal_stack
        li $5, 0
        SYS_SIGALTSTACK
        .irp signal, 4, 5, 8, 10, 11
        li $4, \signal
        ADDRESS $5, action
        li $6, 0
        li $7, 16
        SYS_SIGACTION
        .endr

batch_done:
        turn
        SYS_WRITE
        turn
        SYS_READ
        bnez $7, leave
        beqz $2, leave
        /* Mapping it again makes QEMU forget the code that was there. */
        ADDRESS $sp, arguments
        map RUNNER_CODE, RUNNER_CODE_SIZE, 5, 0
        li $26, RUNNER_FRAMES

run_frame:
        lw $27, FRAME_ENTRY($26)
        beqz $27, batch_done
        sw $26, current
        ADDRESS $2, returned
        sw $2, FRAME_RETURN($26)
#if FPRS
        lw $2, FRAME_USES_FPU($26)
        beqz $2, 1f
        lw $2, FRAME_FCSR($26)
        ctc1 $2, $31
        each_fpr ldc1
1:
#endif
#if !R6
        LOAD $2, FRAME_HI($26)
        mthi $2
        LOAD $2, FRAME_LO($26)
        mtlo $2
#endif
        each_gpr LOAD
        jr $27

returned:
        each_gpr STORE
#if !R6
        mfhi $2
        STORE $2, FRAME_HI($26)
        mflo $2
        STORE $2, FRAME_LO($26)
#endif
#if FPRS
        lw $2, FRAME_USES_FPU($26)
        beqz $2, next_frame
        cfc1 $2, $31
        sw $2, FRAME_FCSR($26)
        each_fpr sdc1
#endif
next_frame:
        addiu $26, $26, FRAME_SIZE
        b run_frame

on_signal:
        lw $26, current
        sw $4, FRAME_SIGNAL($26)
        li $sp, 0 /* off the signal stack, so that the next signal starts at its top */
        b next_frame

leave:
        li $4, 0
        SYS_EXIT

        .data
action: POINTER ON_STACK_NO_DEFER << (32 * WIDE * BIG), on_signal
        .space 16
signal_stack:
        POINTER stack, STACK_SIZE, 0
current:
        .word 0
        .lcomm arguments, 32
        .lcomm stack, STACK_SIZE
