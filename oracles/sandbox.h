// Confines this process and all that it starts, with Linux's Landlock.
#pragma once

#include "oracles/tools.h"

// From now on only `folder` can be written. Besides it, only the system's programs and libraries,
// the chosen tools and our own installation can be read. False if the kernel cannot do this.
bool sandbox_enter(Arena *arena, const Tools *tools, const char *folder);
