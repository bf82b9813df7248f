// What host.c and forker.c agree on.
#pragma once

// The name of llvm-tblgen's input, which is no real file.
#define FORKER_FILE "<difftest>"
// The text that it reads once, before any request.
#define FORKER_OPENING_VARIABLE "DIFFTEST_OPENING"
