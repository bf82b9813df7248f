// What host.c and forker.c agree on.
#pragma once

// The names of llvm-tblgen's input and output, which are no real files.
#define FORKER_FILE "<difftest>"
#define FORKER_OUTPUT "<difftest output>"
// The text that it reads once, before any request.
#define FORKER_OPENING_VARIABLE "DIFFTEST_OPENING"
