// The Khronos grammar: the core file, and those of the extended sets beside it.
#pragma once

#include "impl/spirv/tables.h"
#include "impl/support/map.h"

typedef struct GrammarOperand {
  const char *kind;
  SpirvQuantity quantity;
} GrammarOperand;

// An instruction or an enumerant. Entries with one value are aliases, and are taken together.
typedef struct GrammarItem {
  Names names, capabilities, extensions;
  uint32_t value;
  const char *version, *last_version; // "1.3", "None", or NULL
  VEC(GrammarOperand) operands;       // or parameters
} GrammarItem;

// An enum, or a set of instructions.
typedef struct GrammarGroup {
  Map by_name;
  IntMap by_value;
  bool is_bits;
} GrammarGroup;

typedef struct Grammar {
  Map enums, sets; // to a GrammarGroup; the core instructions are the set ""
  Map extensions;  // every one that it mentions
} Grammar;

// `path` is NULL for the installed one. Returns NULL and a `problem` if it cannot be read.
const Grammar *grammar_load(Arena *arena, const char *path, const char **problem);

// `group` may be NULL.
const GrammarItem *grammar_named(const GrammarGroup *group, Str name);
const GrammarItem *grammar_valued(const GrammarGroup *group, uint32_t value);
