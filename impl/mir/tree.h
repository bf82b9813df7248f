// A MIR file as a tree. Every node has a kind (see kinds.h), flags, one value and children. The
// nodes lie in one array, each before its descendants.
#pragma once

#include "impl/mir/kinds.h"
#include "impl/support/buffer.h"
#include "impl/support/map.h"
#include "impl/support/source.h"

typedef enum { MIR_VALUE_NONE, MIR_VALUE_TEXT, MIR_VALUE_SIGNED, MIR_VALUE_UNSIGNED } MirValueType;

typedef struct MirKindInfo {
  Str name;
  MirValueType value;
  const Str *flag_names;
  unsigned flag_count;
} MirKindInfo;

extern const MirKindInfo mir_kinds[MIR_KIND_COUNT];

// A text's number in its tree. Equal texts have equal numbers.
typedef uint32_t MirAtom;

typedef struct MirNode {
  uint32_t kind : 8, flags : 24;
  uint32_t size : 31; // in nodes, with itself
  uint32_t wide : 1;  // `value` is an index into `wide_numbers`
  uint32_t value;
  Location location;
} MirNode;

// MirTree tree = {.arena = arena}; the root is the first node.
typedef struct MirTree {
  Arena *arena;
  VEC(MirNode) nodes;
  VEC(uint64_t) wide_numbers;
  StrVec texts;
  HashIndex text_index;
} MirTree;

// The text is not copied, and must outlive the tree.
MirAtom mir_atom(MirTree *tree, Str text);

void mir_set_wide_number(MirTree *tree, MirNode *node, uint64_t number);

// Appends a leaf whose value is a number or an atom, and returns its index. Adding moves the nodes.
static inline size_t mir_add(MirTree *tree, MirKind kind, uint64_t value, Location location) {
  VEC_RESERVE(tree->arena, &tree->nodes, 1);
  MirNode *node = &tree->nodes.items[tree->nodes.count];
  *node = (MirNode){.kind = kind, .size = 1, .value = (uint32_t)value, .location = location};
  if (value != (uint64_t)(int32_t)value)
    mir_set_wide_number(tree, node, value);
  return tree->nodes.count++;
}

// Makes every node added since `index` a descendant of it.
static inline void mir_close(MirTree *tree, size_t index) {
  tree->nodes.items[index].size = tree->nodes.count - index;
}

static inline uint64_t mir_number(const MirTree *tree, const MirNode *node) {
  return node->wide ? tree->wide_numbers.items[node->value] : (uint64_t)(int32_t)node->value;
}

static inline Str mir_text(const MirTree *tree, const MirNode *node) {
  return tree->texts.items[node->value];
}

// Without the bits that serve only the printer.
static inline uint32_t mir_flags(const MirNode *node) {
  return node->flags & ((1U << mir_kinds[node->kind].flag_count) - 1);
}

// Just past the node's descendants: its next sibling, if it has one.
static inline const MirNode *mir_end(const MirNode *node) {
  return node + node->size;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a declarator.
#define MIR_FOR(child, parent) \
  for (const MirNode *child = (parent) + 1; child != mir_end(parent); child = mir_end(child))
// NOLINTEND(bugprone-macro-parentheses)

// The first child of that kind, or NULL.
const MirNode *mir_child(const MirNode *parent, MirKind kind);

// One line without a newline: {"kind":…,"value":…,"flags":[…],"line":…,"children":[…]}, less what
// is empty. `sources` may be NULL, for no lines.
void mir_write_json(const MirTree *tree, const MirNode *node, SourceSet *sources, Buffer *out);

// The word before a memory operand's address.
static inline const char *mir_memory_preposition(uint32_t flags) {
  return !(flags & MIR_FLAG_STORE) ? "from" : flags & MIR_FLAG_LOAD ? "on" : "into";
}
