// LLVM's Machine IR as a language of the harness.
#pragma once

#include "harness/language.h"

extern const Language MIR_LANGUAGE;
