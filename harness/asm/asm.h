// MIPS assembly, as the commands see it.
#pragma once

#include "harness/language.h"

extern const Language ASM_LANGUAGE;
