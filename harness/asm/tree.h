// An instruction as one tool's parser read it, in terms that do not depend on the tool.
#pragma once

#include "impl/mips/core/operator.h"
#include "impl/support/buffer.h"

typedef enum {
  NODE_OPAQUE, // shown as the tool put it, and not compared
  NODE_REGISTER,
  NODE_NUMBER,
  NODE_SYMBOL,
  NODE_PREFIX,     // - + ~ !
  NODE_RELOCATION, // %lo and the like
  NODE_INFIX,
} NodeKind;

typedef struct Node {
  NodeKind kind;
  Str text; // the register's kind, the name, or the operator
  int64_t number;
  Operator op;
  struct Node *left, *right; // a prefix or a relocation has only the left
} Node;

typedef struct TreeOperand {
  const char *role; // "", "base " or "element "
  Node *node;
} TreeOperand;

typedef struct Tree {
  Str mnemonic;
  VEC(TreeOperand) operands;
} Tree;

// Reads a line of messages. Returns false if it is not ours or LLVM's note on an instruction.
bool tree_read(Arena *arena, Str line, Tree *tree);

// A line for each node, indented below its parent.
void tree_render(const Tree *tree, Buffer *out);

// Whether two expressions are shown to have the same value.
bool tree_nodes_agree(const Node *a, const Node *b);

// What two trees disagree on, in a few words, and in which operand, from 1. NULL if nothing shows
// a difference in meaning: tools fold constants and order sums in their own ways.
const char *tree_difference(const Tree *a, const Tree *b, size_t *operand);
