#include "harness/mir/explain.h"

#include <ctype.h>

#include "harness/mir/forms.h"
#include "oracles/mir/protocol.h"

enum { GIST_WORDS = 10, OUTLINE_LINES = 12 };

static bool is_one_of(char c, const char *set) {
  return c && strchr(set, c);
}

// Numbers, names with a sigil, and triples.
static bool varies(Str word) {
  size_t dashes = 0;
  for (size_t i = 0; i < word.length; i++) {
    dashes += word.data[i] == '-';
    if (isdigit((unsigned char)word.data[i]) || is_one_of(word.data[i], "$%@#!_"))
      return true;
  }
  return dashes > 1;
}

// Quoted punctuation is part of the message, and anything else in quotes is from the input.
const char *mir_gist(Arena *arena, Str message) {
  Names words = {0};
  for (Str rest = str_cut(&message, '\n'); rest.length && words.count < GIST_WORDS;) {
    char quote = rest.data[0];
    bool punctuation =
        rest.length > 2 && rest.data[2] == quote && is_one_of(rest.data[1], ",:=(){}");
    if (is_one_of(quote, "'\"`") && !punctuation) {
      rest = str_from(rest, 1);
      str_cut(&rest, quote);
      str_cut(&rest, ' ');
      continue;
    }
    Str word = str_cut(&rest, ' ');
    if (word.length && !varies(word))
      VEC_PUSH(arena, &words, str_copy(arena, word));
  }
  return names_join(arena, &words, " ");
}

Str mir_line(Str text, uint32_t number) {
  for (uint32_t i = 1; i < number && text.length; i++)
    str_cut(&text, '\n');
  return number ? str_cut(&text, '\n') : STR("");
}

Str mir_text_at(const MirMessage *error, Str text) {
  Str line = mir_line(text, error->line);
  return error->column && error->column <= line.length ? str_from(line, error->column - 1)
                                                       : STR("");
}

const char *mir_error_cause(Arena *arena, const MirMessage *error, Str text) {
  const MirForm *form = mir_printed_form(error, text);
  if (form)
    return str_format(arena, "cannot parse %s", form->name);
  const char *gist = mir_gist(arena, error->text);
  Str token = mir_text_at(error, text);
  if (!str_starts_with(error->text, STR("expected")) || !token.length)
    return gist;
  size_t length = 0;
  while (length < token.length && (islower((unsigned char)token.data[length]) ||
                                   (length && is_one_of(token.data[length], "-_"))))
    length++;
  if (!length && ispunct((unsigned char)token.data[0]))
    length = 1;
  return length ? str_format(arena, "%s, at %.*s", gist, (int)length, token.data) : gist;
}

static const char *kind_name(const MirNode *node) {
  return mir_kinds[node->kind].name.data;
}

static bool is_operand(const MirNode *parent, const MirNode *node) {
  return parent->kind == MIR_INSTRUCTION && node->kind >= MIR_PHYSICAL &&
         node->kind <= MIR_LOCATION;
}

static bool has_later_sibling(const MirTree *tree, const MirNode *node, MirKind kind) {
  const MirNode *parent = node - 1;
  while (parent > tree->nodes.items && mir_end(parent) <= node)
    parent--;
  for (; node < mir_end(parent); node = mir_end(node))
    if (node->kind == kind)
      return true;
  return false;
}

const char *mir_difference_cause(Arena *arena, const MirDifference *difference) {
  const MirNode *left = difference->nodes[0], *right = difference->nodes[1];
  const MirNode *parent = difference->around.count ? difference->around.items[0] : NULL;
  if (left && right && left->kind == right->kind && mir_flags(left) != mir_flags(right)) {
    Str flag = mir_kinds[left->kind].flag_names[__builtin_ctz(mir_flags(left) ^ mir_flags(right))];
    bool is_register = left->kind == MIR_PHYSICAL || left->kind == MIR_VIRTUAL;
    return str_format(arena, "%s flag %s", is_register ? "register" : kind_name(left), flag.data);
  }
  // Of two kinds, the one that comes first in a node is the one that the other side lacks.
  const MirNode *node =
      !right || (left && (left->kind == right->kind ||
                          has_later_sibling(difference->trees[0], left, right->kind)))
          ? left
          : right;
  if (!parent || node->kind == MIR_TARGET_FLAG || node->kind == MIR_TIED_DEF)
    return kind_name(node);
  if (is_operand(parent, node))
    return left && right && left->kind == right->kind
               ? str_format(arena, "%s operand", kind_name(node))
               : "order or kind of operands";
  return str_format(arena, "%s %s", kind_name(parent), kind_name(node));
}

// Operands count together, and all else by kind.
static bool counts_with(const MirNode *parent, const MirNode *node, const MirNode *other) {
  return other->kind == node->kind || (is_operand(parent, node) && is_operand(parent, other));
}

static size_t position_in(const MirNode *parent, const MirNode *node) {
  size_t position = 0;
  for (const MirNode *child = parent + 1; child < node; child = mir_end(child))
    position += counts_with(parent, node, child);
  return position;
}

// The child of around[depth] that is on the path, or NULL.
static const MirNode *step_below(const MirDifference *difference, size_t depth) {
  return depth ? difference->around.items[depth - 1] : difference->nodes[0];
}

const char *mir_difference_path(Arena *arena, const MirDifference *difference) {
  Names steps = {0};
  for (size_t depth = difference->around.count; depth--;) {
    const MirNode *parent = difference->around.items[depth], *node = step_below(difference, depth);
    if (!node)
      break;
    const char *label = node->kind == MIR_FUNCTION
                            ? str_copy(arena, mir_text(difference->trees[0], node))
                            : str_format(arena, "%zu", position_in(parent, node));
    VEC_PUSH(
        arena, &steps,
        str_format(arena, "%s[%s]", is_operand(parent, node) ? "operand" : kind_name(node), label));
  }
  return steps.count ? names_join(arena, &steps, "/") : "the top";
}

static void outline(Buffer *out, const MirTree *tree, const MirNode *node, size_t depth,
                    size_t *room) {
  if (!*room || node->kind == MIR_SPELLING)
    return;
  --*room;
  const MirKindInfo *kind = &mir_kinds[node->kind];
  buffer_fill(out, ' ', 2 * depth);
  buffer_add(out, kind->name);
  if (kind->value != MIR_VALUE_NONE)
    buffer_add_char(out, ' ');
  if (kind->value == MIR_VALUE_TEXT)
    buffer_add(out, mir_text(tree, node));
  else if ((node->kind == MIR_METADATA || node->kind == MIR_CONSTANT_INDEX) &&
           mir_number(tree, node) == MIR_NO_NUMBER)
    buffer_add_text(out, "(no id)");
  else if (kind->value == MIR_VALUE_SIGNED)
    buffer_add_int(out, (int64_t)mir_number(tree, node));
  else if (kind->value == MIR_VALUE_UNSIGNED)
    buffer_add_uint(out, mir_number(tree, node));
  for (unsigned bit = 0; bit < kind->flag_count; bit++)
    if (node->flags >> bit & 1)
      buffer_format(out, " %s", kind->flag_names[bit].data);
  buffer_add_char(out, '\n');
  MIR_FOR (child, node)
    outline(out, tree, child, depth + 1, room);
}

Str mir_difference_side(Arena *arena, const MirDifference *difference, size_t side) {
  if (!difference->nodes[side])
    return STR("nothing\n");
  Buffer out = {.arena = arena};
  outline(&out, difference->trees[side], difference->nodes[side], 0, &(size_t){OUTLINE_LINES});
  return str_of(buffer_text(&out));
}

Location mir_difference_location(const MirDifference *difference, const MirTree *located) {
  Location location = 0;
  const MirNode *here = located->nodes.items;
  for (size_t depth = difference->around.count; depth--;) {
    const MirNode *node = step_below(difference, depth), *parent = here;
    if (!node || !parent)
      break;
    size_t position = position_in(difference->around.items[depth], node);
    here = NULL;
    MIR_FOR (child, parent)
      if (counts_with(parent, node, child) && !position--)
        here = child;
    if (here && here->location)
      location = here->location;
  }
  return location;
}

const char *mir_difference_opcode(Arena *arena, const MirDifference *difference) {
  for (size_t depth = 0; depth <= difference->around.count; depth++) {
    const MirNode *node = step_below(difference, depth);
    if (node && node->kind == MIR_INSTRUCTION)
      return str_copy(arena, mir_text(difference->trees[0], node));
  }
  return NULL;
}
