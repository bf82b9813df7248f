// The checks of one tool against itself, for --deep.
#pragma once

#include "harness/asm/comparison.h"

// `plan` is the one that made the assemblies. Returns NULL, or why a tool cannot be run.
const char *check_tools_against_themselves(Comparison *comparison, const AssemblyPlan *plan);
