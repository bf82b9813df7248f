// The parts of generated programs that are not instructions.
#pragma once

#include "harness/asm/generate/draft.h"

// A .set that changes how the following instructions are assembled.
void write_mode_change(Draft *draft);
// Data, expressions, alignment or a symbol's attributes. It ends in .text.
void write_data(Draft *draft);
// PIC set-up, macros, conditionals and other directives whose effect outlasts their case, which
// must then be assembled alone. `write_inner` fills in instructions.
void write_lasting_construct(Draft *draft, void (*write_inner)(Draft *));
