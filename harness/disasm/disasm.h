// Instruction words, for the decoders. A case is assembly with one word on each line: `.word 0x…`,
// or in microMIPS `.hword` and one or two halfwords.
#pragma once

#include "harness/language.h"

extern const Language DISASM_LANGUAGE;
