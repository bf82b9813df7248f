// Sets of assemblers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A bit for each assembler, in the order of Assemblers.
typedef uint32_t ToolSet;

// NOLINTBEGIN(bugprone-macro-parentheses): `tool` is a declarator.
#define FOR_TOOL(tool, set)                                              \
  for (unsigned tool = 0, rest_of_##tool = (set);                        \
       rest_of_##tool && ((tool) = __builtin_ctz(rest_of_##tool), true); \
       rest_of_##tool &= rest_of_##tool - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline unsigned first_tool(ToolSet tools) {
  return __builtin_ctz(tools);
}
