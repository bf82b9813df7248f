#include "harness/asm/tree.h"

#include "impl/support/map.h"

// Two expressions mean the same if they agree for this many choices of their symbols' values.
enum { TRIES = 8 };

static void render(const Node *node, const char *role, size_t depth, Buffer *out) {
  buffer_fill(out, ' ', 2 * depth);
  buffer_add_text(out, role);
  buffer_add(out, node->text);
  if (node->kind == NODE_REGISTER || node->kind == NODE_NUMBER)
    buffer_format(out, node->text.length ? " %lld" : "%lld", (long long)node->number);
  buffer_add_char(out, '\n');
  if (node->left)
    render(node->left, "", depth + 1, out);
  if (node->right)
    render(node->right, "", depth + 1, out);
}

void tree_render(const Tree *tree, Buffer *out) {
  buffer_format(out, "%.*s\n", STR_ARG(tree->mnemonic));
  VEC_FOR (operand, &tree->operands)
    render(operand->node, operand->role, 1, out);
}

static int64_t evaluate(const Node *node, uint64_t try) {
  int64_t left = node->left ? evaluate(node->left, try) : 0;
  switch (node->kind) {
  case NODE_SYMBOL:
    // Small values too, or comparisons and shifts would always come out the same way.
    return (int64_t)(hash_combine(str_hash(node->text), try) >> (try % 2 ? 61 : 33));
  case NODE_RELOCATION:
    return (int64_t)hash_combine(str_hash(node->text), (uint64_t)left);
  case NODE_INFIX:
    return operator_apply(node->op, left, evaluate(node->right, try));
  case NODE_PREFIX:
    return *node->text.data == '-'   ? operator_apply(OP_SUBTRACT, 0, left)
           : *node->text.data == '~' ? ~left
           : *node->text.data == '!' ? !left
                                     : left;
  default:
    return node->number;
  }
}

// Stands for the symbols and relocation operators that an expression has. Where these differ, one
// tool has put in a value that the other has not looked up yet.
static uint64_t unknowns(const Node *node) {
  if (!node)
    return 0;
  bool named = node->kind == NODE_SYMBOL || node->kind == NODE_RELOCATION;
  return (named ? str_hash(node->text) : 0) + unknowns(node->left) + unknowns(node->right);
}

bool tree_nodes_agree(const Node *a, const Node *b) {
  bool agree = a->kind > NODE_REGISTER && b->kind > NODE_REGISTER;
  for (uint64_t try = 0; agree && try < TRIES; try++)
    agree = evaluate(a, try) == evaluate(b, try);
  return agree;
}

static const char *operand_difference(const Node *a, const Node *b) {
  if (a->kind == NODE_OPAQUE || b->kind == NODE_OPAQUE ||
      (a->kind == NODE_REGISTER) != (b->kind == NODE_REGISTER))
    return NULL;
  if (a->kind == NODE_REGISTER) {
    bool any_kind = str_is(a->text, "register") || str_is(b->text, "register");
    return a->number == b->number && (any_kind || str_equal(a->text, b->text)) ? NULL
                                                                               : "a register";
  }
  return unknowns(a) != unknowns(b) || tree_nodes_agree(a, b) ? NULL : "an expression";
}

const char *tree_difference(const Tree *a, const Tree *b, size_t *operand) {
  for (size_t i = 0; a->operands.count == b->operands.count && i < a->operands.count; i++) {
    const char *difference =
        operand_difference(a->operands.items[i].node, b->operands.items[i].node);
    bool is_offset = i + 1 < a->operands.count && *a->operands.items[i + 1].role == 'b';
    *operand = i + 1;
    if (difference)
      return is_offset && a->operands.items[i].node->kind != NODE_REGISTER ? "an offset"
                                                                           : difference;
  }
  return NULL;
}
