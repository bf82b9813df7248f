// `difftest spirv`: our SPIR-V tables against mlir-tblgen's and the Khronos grammar, and our
// reading of a module against spirv-dis's.
#pragma once

#include "harness/language.h"

extern const Language SPIRV_LANGUAGE;
