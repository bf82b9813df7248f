// What the assembler refuses to go past. docs/assembler.md lists the same figures.
#pragma once

enum {
  LIMIT_EXPRESSION_DEPTH = 1000, // parentheses, and symbols defined by other symbols
  LIMIT_INPUT_DEPTH = 1000,      // macros, repeats and included files inside each other
  LIMIT_EXPANSION = 256 << 20,   // bytes of text from all of those together
  LIMIT_OUTPUT = 1 << 30,        // bytes of section contents
  LIMIT_MEMORY_GIB = 4,          // of difftest-as; a library's caller limits the arena itself
  LIMIT_MESSAGES = 100000,
  LIMIT_FILE_NUMBER = 1 << 20,
  LIMIT_SUBSECTIONS = 8192, // in one section
  LIMIT_LAYOUT_PASSES = 200,
};
