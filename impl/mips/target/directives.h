// The handlers that directives.c lists but does not define.
#pragma once

#include "impl/mips/target/state.h"

// procedures.c
bool directive_ent(Assembler *as, Cursor *cursor, int is_extra_entry);
bool directive_end(Assembler *as, Cursor *cursor, int unused);
bool directive_frame(Assembler *as, Cursor *cursor, int unused);
bool directive_mask(Assembler *as, Cursor *cursor, int for_fprs);

// pic.c
bool directive_abicalls(Assembler *as, Cursor *cursor, int unused);
bool directive_option(Assembler *as, Cursor *cursor, int unused);
bool directive_cpload(Assembler *as, Cursor *cursor, int unused);
bool directive_cprestore(Assembler *as, Cursor *cursor, int unused);
bool directive_cpsetup(Assembler *as, Cursor *cursor, int unused);
bool directive_cplocal(Assembler *as, Cursor *cursor, int unused);
bool directive_cpreturn(Assembler *as, Cursor *cursor, int unused);
bool directive_cpadd(Assembler *as, Cursor *cursor, int unused);
