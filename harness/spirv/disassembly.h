// Our reading of a module beside spirv-dis's.
#pragma once

#include "harness/finding.h"
#include "harness/spirv/grammar.h"
#include "impl/spirv/module.h"

// The decoder passes over an opcode or an enum's value that its tables lack. One that the grammar
// lacks too is an error, and the result is then false.
bool disassembly_check_values(Arena *arena, const SpirvModule *module, const Grammar *grammar,
                              SpirvError *error);

// `text` is from spirv-dis --raw-id --no-header. Its names become numbers through the grammar.
void disassembly_compare(Arena *arena, const SpirvModule *module, const Grammar *grammar, Str text,
                         Judgement *judgement);
