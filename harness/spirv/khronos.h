// MLIR's records beside the Khronos grammar.
#pragma once

#include "harness/matcher/facts.h"
#include "harness/spirv/grammar.h"
#include "impl/spirv/generate.h"

// The records are the first side. What the grammar does not know is added to `not_compared`.
Disagreements khronos_compare(Arena *arena, const SpirvDescription *records, const Grammar *grammar,
                              Names *not_compared);

// The grammar's entry for a case of an enum, by its name; NULL if there is none.
const GrammarItem *khronos_case(const GrammarGroup *group, const SpirvEnum *enumeration,
                                const SpirvCase *row);
