// Finding things in SpirvTables. Each function gives NULL if there is none.
#pragma once

#include "impl/spirv/tables.h"
#include "impl/support/str.h"

// Made by the build from the installed MLIR; empty if there was none.
extern const SpirvTables spirv_tables;

// Runs the next statement with `item` pointing at each row of a SpirvRun in `array`.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declarator.
#define SPIRV_FOR(item, array, run)                                             \
  for (__typeof__(*(array)) *item = (run).count ? (array) + (run).first : NULL; \
       item && item != (array) + (run).first + (run).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

const SpirvEnum *spirv_enum(const SpirvTables *tables, Str name);
// `enumeration` may be NULL.
const SpirvCase *spirv_case(const SpirvTables *tables, const SpirvEnum *enumeration,
                            uint32_t value);
const SpirvCase *spirv_case_named(const SpirvTables *tables, const SpirvEnum *enumeration,
                                  Str name);
// `set` is empty for a core instruction.
const SpirvOperation *spirv_operation(const SpirvTables *tables, Str set, uint32_t opcode);
