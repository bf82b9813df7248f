// One run of one piece of code: the machine's state going in, and coming out in the same place.
// Shared with workers/runner.S. A register has 8 bytes, and a 32-bit machine uses the first 4.
#pragma once

#define RUNNER_CODE 0x10000000
#define RUNNER_CODE_SIZE 0x400000
#define RUNNER_FRAMES 0x20000000
#define RUNNER_FRAMES_SIZE 0x400000

// Words of 32 bits.
#define FRAME_ENTRY 0    // the code's address; 0 ends the batch
#define FRAME_RETURN 4   // where the code goes back to, with the frame in $26
#define FRAME_USES_FPU 8 // else the FPU's state is neither loaded nor stored
#define FRAME_SIGNAL 12  // that ended the run; the registers are then not stored
#define FRAME_ENDING 16  // the code's own note of how it ended
#define FRAME_FCSR 20

// The code itself loads and stores $26 and $27, since the runner needs them.
#define FRAME_GPRS 24
#define FRAME_HI (FRAME_GPRS + 32 * 8)
#define FRAME_LO (FRAME_HI + 8)
#define FRAME_TARGET (FRAME_LO + 8) // of an indirect jump
#define FRAME_EVENTS (FRAME_TARGET + 8)
#define FRAME_EVENT_LIMIT 6 // an address and a value each
#define FRAME_WINDOW (FRAME_EVENTS + FRAME_EVENT_LIMIT * 16)
#define FRAME_WINDOW_SIZE 32 // all memory is folded into this
#define FRAME_FPRS (FRAME_WINDOW + FRAME_WINDOW_SIZE)
#define FRAME_SIZE (FRAME_FPRS + 32 * 8)
