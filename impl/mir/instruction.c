// One instruction: its definitions, flags, opcode, operands and trailing attributes, and what its
// opcode requires and implies.
#include "impl/mir/parser.h"

static bool is_register(const MirNode *node) {
  return node->kind == MIR_PHYSICAL || node->kind == MIR_VIRTUAL;
}

static bool has_flag(const MirNode *operand, uint32_t flag) {
  return is_register(operand) && operand->flags & flag;
}

// NULL past the last operand.
static MirNode *operand_at(const Parser *p, uint64_t position) {
  return position < p->operand_nodes.count ? node_at(p, p->operand_nodes.items[position]) : NULL;
}

static MirNode *tie_of(MirNode *operand) {
  MirNode *last = operand + operand->size - 1;
  return last->kind == MIR_TIED_DEF ? last : NULL;
}

static void require_implicit(Parser *p, const Indices *registers, uint32_t def,
                             size_t instruction) {
  VEC_FOR (name, registers) {
    bool found = false;
    for (size_t i = p->operand_nodes.count; i-- && !found;) {
      const MirNode *operand = operand_at(p, i);
      found = operand->kind == MIR_PHYSICAL && operand->value == *name &&
              (operand->flags & MIR_FLAG_DEF) == def;
    }
    if (!found)
      mir_fail(p, node_at(p, instruction)->location, "%.*s needs the operand '%s $%.*s'",
               STR_ARG(mir_text(p->tree, node_at(p, instruction))),
               def ? "implicit-def" : "implicit", STR_ARG(atom_text(p, *name)));
  }
}

static void check_ties(Parser *p) {
  bool *is_tied = NULL;
  VEC_FOR (index, &p->operand_nodes) {
    const MirNode *tie = tie_of(node_at(p, *index));
    if (!tie)
      continue;
    uint64_t position = mir_number(p->tree, tie);
    const MirNode *def = operand_at(p, position);
    if (!def || !has_flag(def, MIR_FLAG_DEF))
      mir_fail(p, tie->location, "operand %u is no register definition", (unsigned)position);
    is_tied = is_tied ? is_tied : ARENA_ARRAY(p->arena, bool, p->operand_nodes.count);
    if (is_tied[position])
      mir_fail(p, tie->location, "operand %u is tied twice", (unsigned)position);
    is_tied[position] = true;
  }
}

static bool implicit_come_last(const Parser *p) {
  for (size_t i = 1; i < p->operand_nodes.count; i++)
    if (has_flag(operand_at(p, i - 1), MIR_FLAG_IMPLICIT) &&
        !has_flag(operand_at(p, i), MIR_FLAG_IMPLICIT))
      return false;
  return true;
}

static void move_implicit_last(Parser *p) {
  size_t count = p->operand_nodes.count, first = p->operand_nodes.items[0], moved = 0;
  uint32_t *positions = ARENA_ARRAY(p->arena, uint32_t, count);
  uint32_t *nodes = ARENA_ARRAY(p->arena, uint32_t, count);
  for (int implicit = 0; implicit < 2; implicit++)
    for (size_t i = 0; i < count; i++) {
      const MirNode *operand = operand_at(p, i);
      if (has_flag(operand, MIR_FLAG_IMPLICIT) != implicit)
        continue;
      positions[i] = moved;
      nodes[moved++] = first + p->spare_nodes.count;
      for (const MirNode *node = operand; node != mir_end(operand); node++)
        VEC_PUSH(p->arena, &p->spare_nodes, *node);
    }
  memcpy(p->operand_nodes.items, nodes, count * sizeof *nodes);
  VEC_FOR (node, &p->spare_nodes)
    if (node->kind == MIR_TIED_DEF)
      node->value = positions[node->value];
  memcpy(node_at(p, first), p->spare_nodes.items, p->spare_nodes.count * sizeof(MirNode));
  p->spare_nodes.count = 0;
}

static void imply_tie(Parser *p, uint32_t use_position, uint32_t def_position) {
  MirNode *use = operand_at(p, use_position);
  const MirNode *def = operand_at(p, def_position);
  if (!use || !is_register(use) || use->flags & (MIR_FLAG_DEF | MIR_FLAG_IMPLICIT) || tie_of(use) ||
      !def || !has_flag(def, MIR_FLAG_DEF))
    return;
  size_t end = p->operand_nodes.items[use_position] + use->size++;
  Location location = use->location;
  mir_hold_nodes(p, end);
  node_at(p, add_node(p, MIR_TIED_DEF, def_position, location))->flags = MIR_IMPLIED;
  mir_restore_nodes(p);
  for (size_t i = use_position + 1; i < p->operand_nodes.count; i++)
    p->operand_nodes.items[i]++;
}

static void apply_opcode(Parser *p, const Opcode *opcode, size_t instruction) {
  // A call's registers depend on its calling convention.
  if (!opcode->call && !opcode->variadic) {
    require_implicit(p, &opcode->defs, MIR_FLAG_DEF, instruction);
    require_implicit(p, &opcode->uses, 0, instruction);
  }
  if (!opcode->inline_asm && !implicit_come_last(p)) {
    move_implicit_last(p);
    node_at(p, instruction)->flags |= MIR_REORDERED;
  }
  for (size_t i = 0; i + 1 < opcode->ties.count; i += 2)
    imply_tie(p, opcode->ties.items[i], opcode->ties.items[i + 1]);
  VEC_FOR (position, &opcode->early_clobbers) {
    MirNode *operand = operand_at(p, *position);
    if (operand && is_register(operand) && !(operand->flags & MIR_FLAG_IMPLICIT))
      operand->flags |= MIR_FLAG_EARLY_CLOBBER;
  }
  for (size_t i = 0; opcode->debug && i < p->operand_nodes.count; i++) {
    MirNode *operand = operand_at(p, i);
    if (is_register(operand) && !(operand->flags & MIR_FLAG_DEF))
      operand->flags |= MIR_FLAG_DEBUG_USE | MIR_IMPLIED;
  }
}

static void parse_definitions(Parser *p) {
  do {
    size_t node = node_count(p);
    if (!mir_parse_register_operand(p, MIR_FLAG_DEF))
      break;
    VEC_PUSH(p->arena, &p->operand_nodes, node);
  } while (take(p, ','));
  if (p->operand_nodes.count)
    mir_expect(p, '=');
}

static bool at_operands_end(const Parser *p) {
  return at_line_end(p) || *p->at == '{' || text_starts(p->at, "::");
}

// The kind of the trailing attribute at hand, or 0.
static MirKind peek_attribute(Parser *p) {
  MirAtom word = peek_word(p);
  MirKind kind = word == NO_ATOM ? 0 : p->words.items[word].keyword;
  return kind >= MIR_PRE_SYMBOL && kind <= MIR_DEBUG_LOCATION ? kind : 0;
}

static void take_separator(Parser *p) {
  if (!take(p, ',') && !at_operands_end(p))
    mir_expected(p, "','");
}

static void parse_attribute(Parser *p, MirKind kind) {
  Location location = here(p);
  take_atom(p, peek_word(p));
  if (kind == MIR_PRE_SYMBOL || kind == MIR_POST_SYMBOL) {
    add_node(p, kind, mir_mc_symbol(p), location);
    take_separator(p);
  } else if (kind == MIR_CFI_TYPE || kind == MIR_INSTRUCTION_NUMBER) {
    add_nonzero(p, kind, mir_unsigned(p, UINT32_MAX), location);
    take(p, ',');
  } else if (kind == MIR_DEACTIVATION_SYMBOL) {
    mir_parse_global(p, kind, NULL);
    take(p, ',');
  } else if (kind == MIR_DEBUG_LOCATION) {
    size_t node = add_node(p, kind, 0, location);
    mir_parse_metadata(p, "DILocation");
    mir_close(p->tree, node);
  } else {
    size_t node = add_node(p, kind, 0, location);
    add_node(p, MIR_METADATA, mir_metadata_number(p, NULL), location);
    mir_close(p->tree, node);
    take_separator(p);
  }
}

static void parse_tail(Parser *p) {
  for (MirKind last = 0, kind; (kind = peek_attribute(p)); last = kind) {
    if (kind <= last)
      mir_fail(p, here(p), "%s cannot follow %s", mir_kinds[kind].name.data,
               mir_kinds[last].name.data);
    parse_attribute(p, kind);
  }
  if (!text_starts(p->at, "::"))
    return;
  for (advance(p, 2); !at_line_end(p);) {
    mir_parse_memory_operand(p);
    if (!take(p, ','))
      break;
  }
}

void mir_parse_instruction(Parser *p, uint32_t flags) {
  size_t node = add_node(p, MIR_INSTRUCTION, 0, here(p));
  p->operand_nodes.count = 0;
  parse_definitions(p);
  Location location;
  MirAtom name;
  do {
    location = here(p);
    name = mir_identifier(p, "an opcode");
    flags |= p->words.items[name].instruction_flags;
  } while (p->words.items[name].instruction_flags);
  const Opcode *opcode = mir_opcode(p, name, location);
  node_at(p, node)->value = name;
  node_at(p, node)->flags = flags;
  p->has_phi |= opcode->phi;
  p->has_fake_use |= opcode->fake_use;
  while (!at_operands_end(p) && !peek_attribute(p)) {
    VEC_PUSH(p->arena, &p->operand_nodes, node_count(p));
    mir_parse_operand(p, opcode);
    take_separator(p);
  }
  parse_tail(p);
  check_ties(p);
  if (p->vocabulary)
    apply_opcode(p, opcode, node);
  mir_close(p->tree, node);
}
