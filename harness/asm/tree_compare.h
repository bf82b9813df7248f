// Our parse of each instruction beside LLVM's. GNU as does not show its own.
#pragma once

#include "harness/asm/comparison.h"

// Where an instruction's code differs and the tools also read it differently, makes that the
// finding's cause. A difference in reading that changes no byte is not a finding.
void explain_misreadings(Comparison *comparison);

// For --tree: a pane of every instruction for each tool that can show them.
void show_trees(Arena *arena, const Program *program, const AsmJob *job, const Assembly *assemblies,
                size_t count, Judgement *judgement);
