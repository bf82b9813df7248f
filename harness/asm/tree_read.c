// Reads our notes on instructions, and those of llvm-mc's -show-inst-operands. Both tools bracket
// every inner operation, so no precedence is assumed here.
#include <stdlib.h>

#include "harness/asm/tree.h"
#include "impl/mips/show_operands.h"

#define LLVM_PREFIX "parsed instruction: ["

enum { DEEPEST = 200 };

static Node *new_node(Arena *arena, Node node) {
  return arena_copy(arena, &node, sizeof node);
}

static Node *expression(Arena *arena, Cursor *cursor, unsigned depth);

static Node *bracketed(Arena *arena, Cursor *cursor, unsigned depth) {
  Node *inner = cursor_accept(cursor, '(') ? expression(arena, cursor, depth + 1) : NULL;
  return cursor_accept(cursor, ')') ? inner : NULL;
}

static Node *symbol(Arena *arena, Cursor *cursor) {
  Str name = cursor_word(cursor);
  if (!name.length && *cursor->at == '"') {
    name = (Str){cursor->at + 1, strcspn(cursor->at + 1, "\"")};
    cursor->at = name.data + name.length;
    cursor_accept(cursor, '"');
  }
  // LLVM's names for `.` and for numbered labels.
  if (str_starts_with(name, STR("$tmp")) || str_starts_with(name, STR(".Ltmp")))
    name = STR(".");
  return name.length ? new_node(arena, (Node){NODE_SYMBOL, .text = name}) : NULL;
}

static Node *term(Arena *arena, Cursor *cursor, unsigned depth) {
  char first = cursor_peek(cursor);
  const char *start = cursor->at;
  if (!first || depth > DEEPEST)
    return NULL;
  if (first == '(')
    return bracketed(arena, cursor, depth);
  if (char_is(start[first == '-'], CHAR_DIGIT)) {
    char *end;
    Node number = {NODE_NUMBER, .number = (int64_t)strtoull(start, &end, 0)};
    cursor->at = end;
    return new_node(arena, number);
  }
  if (!strchr("%-+~!", first))
    return symbol(arena, cursor);
  cursor->at++;
  Node node = {NODE_PREFIX, .text = {start, 1}};
  if (first == '%')
    node = (Node){NODE_RELOCATION, .text = {start, 1 + cursor_word(cursor).length}};
  node.left = term(arena, cursor, depth + 1);
  return node.left ? new_node(arena, node) : NULL;
}

static Node *expression(Arena *arena, Cursor *cursor, unsigned depth) {
  Node node = {NODE_INFIX, .left = term(arena, cursor, depth)};
  if (!node.left)
    return NULL;
  for (Operator op = OP_ADD; op < OP_COUNT; op++) {
    Str spelling = str_of(operator_spelling(op));
    if (spelling.length > node.text.length &&
        !strncmp(cursor->at, spelling.data, spelling.length)) {
      node.op = op;
      node.text = spelling;
    }
  }
  if (!node.text.length)
    return node.left;
  cursor->at += node.text.length;
  node.right = term(arena, cursor, depth + 1);
  return node.right ? new_node(arena, node) : NULL;
}

static Node *opaque(Arena *arena, Str text) {
  return new_node(arena, (Node){NODE_OPAQUE, .text = text});
}

static Node *value(Arena *arena, Str text) {
  Cursor cursor = {str_copy(arena, text)};
  Node *node = expression(arena, &cursor, 0);
  return node && !cursor_peek(&cursor) ? node : opaque(arena, text);
}

// Takes the text up to the next comma that is not in quotes.
static Str take_field(Str *rest) {
  size_t end = 0;
  for (bool quoted = false; end < rest->length && (quoted || rest->data[end] != ','); end++)
    quoted ^= rest->data[end] == '"';
  Str field = str_trim(str_slice(*rest, 0, end));
  *rest = str_from(*rest, end + (end < rest->length));
  return field;
}

static void add_operand(Arena *arena, Tree *tree, const char *role, Node *node) {
  // LLVM gives an address without a base the base $0.
  if (*role != 'b' || node->kind != NODE_REGISTER || node->number)
    VEC_PUSH(arena, &tree->operands, (TreeOperand){role, node});
}

static void read_ours(Arena *arena, Str rest, Tree *tree) {
  while (rest.length) {
    Str field = take_field(&rest);
    const char *role = str_consume(&field, STR("base "))      ? "base "
                       : str_consume(&field, STR("element ")) ? "element "
                                                              : "";
    Str number = field, kind = str_cut(&number, ' ');
    bool is_register = number.length && char_is(*field.data, CHAR_NAME_START);
    add_operand(arena, tree, role,
                is_register ? new_node(arena, (Node){NODE_REGISTER, .text = kind,
                                                     .number = strtol(number.data, NULL, 10)})
                            : value(arena, field));
  }
}

// `4:1, a0>`: the number, LLVM's set of kinds, and the spelling.
static Node *llvm_register(Arena *arena, Str field, Str *rest) {
  static const uint8_t KINDS[] = {
      MipsKind_Gpr,         MipsKind_Fpr,           MipsKind_Fcc,
      MipsKind_Vector,      MipsKind_VectorControl, MipsKind_Coprocessor,
      MipsKind_Accumulator, MipsKind_Coprocessor,   MipsKind_Hardware};
  char *end;
  long number = strtol(field.data, &end, 10);
  unsigned long theirs = *end == ':' ? strtoul(end + 1, NULL, 10) : 0;
  unsigned kinds = 0;
  for (size_t i = 0; i < COUNT_OF(KINDS); i++)
    kinds |= (unsigned)(theirs >> i & 1) << KINDS[i];
  take_field(rest);
  return kinds
             ? new_node(arena, (Node){NODE_REGISTER, .text = str_of(mips_register_kind_name(kinds)),
                                      .number = number})
             : opaque(arena, field);
}

static Str without_last(Str text) {
  return str_slice(text, 0, text.length - (text.length != 0));
}

static void read_llvm(Arena *arena, Str rest, Tree *tree) {
  for (const char *role = ""; rest.length;) {
    Str field = take_field(&rest);
    if (field.length == 1) {
      role = *field.data == '(' ? "base " : *field.data == '[' ? "element " : "";
    } else if (str_consume(&field, STR("RegIdx<"))) {
      add_operand(arena, tree, role, llvm_register(arena, field, &rest));
    } else if (str_consume(&field, STR("Mem<RegIdx<"))) {
      Node *base = llvm_register(arena, field, &rest);
      add_operand(arena, tree, "", value(arena, without_last(take_field(&rest))));
      add_operand(arena, tree, "base ", base);
    } else if (str_consume(&field, STR("Imm<"))) {
      add_operand(arena, tree, role, value(arena, without_last(field)));
    } else {
      add_operand(arena, tree, role, opaque(arena, field));
    }
  }
}

static bool skip_past(Str *line, Str marker) {
  const char *found = memmem(line->data, line->length, marker.data, marker.length);
  if (found)
    *line = str_from(*line, (size_t)(found - line->data) + marker.length);
  return found;
}

bool tree_read(Arena *arena, Str line, Tree *tree) {
  bool ours = str_consume(&line, STR("note: " SHOWN_OPERANDS_PREFIX));
  if (!ours && !skip_past(&line, STR(": note: " LLVM_PREFIX)))
    return false;
  Str rest = ours ? line : without_last(line);
  *tree = (Tree){.mnemonic = take_field(&rest)};
  (ours ? read_ours : read_llvm)(arena, rest, tree);
  // Each tool keeps a floating-point literal in its own way.
  if (tree->operands.count == 2 && str_starts_with(tree->mnemonic, STR("li.")))
    tree->operands.items[1].node = opaque(arena, STR("a floating-point number"));
  return true;
}
