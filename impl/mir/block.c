// A function's body: blocks with their attributes, successors and live-ins, and bundles.
#include "impl/mir/parser.h"

static void check_block_use(Parser *p, const BlockUse *use) {
  const Entity *block = mir_entity_find(p, &p->blocks, use->number);
  if (!block)
    mir_fail(p, use->location, "%%bb.%u is not defined", use->number);
  if (use->name != NO_ATOM && use->name != block->value)
    mir_fail(p, use->location, "%%bb.%u is not named '%.*s'", use->number,
             STR_ARG(atom_text(p, use->name)));
}

uint32_t mir_block_reference(Parser *p) {
  BlockUse use = {.location = here(p)};
  if (!take_numbered(p, "%bb."))
    mir_expected(p, "a block, such as %bb.0");
  use.number = mir_digits(p, UINT32_MAX);
  use.name = mir_name_suffix(p);
  if (mir_entity_find(p, &p->blocks, use.number))
    check_block_use(p, &use);
  else
    VEC_PUSH(p->arena, &p->block_uses, use);
  return use.number;
}

void mir_check_block_uses(Parser *p) {
  VEC_FOR (use, &p->block_uses)
    check_block_use(p, use);
}

// Attributes come in any order, and the last of a kind counts.
typedef struct Attributes {
  uint32_t flags;
  MirNode ir_block, address_taken; // of size 0 when absent
  MirAtom section;
  uint64_t alignment;
  bool has_id;
  uint32_t id, clone, call_frame_size;
} Attributes;

static MirNode ir_block_node(Parser *p, MirKind kind) {
  mir_parse_ir_block(p, kind, p->ir_function);
  return p->tree->nodes.items[--p->tree->nodes.count];
}

static bool at_number(const Parser *p) {
  return char_is(p->at[*p->at == '-'], CHAR_DIGIT);
}

static MirAtom section_name(Parser *p) {
  if (at_word(p, "Exception") || at_word(p, "Cold"))
    return mir_identifier(p, "a section");
  if (!at_number(p))
    mir_expected(p, "Exception, Cold or a section's number");
  uint32_t number = mir_unsigned(p, UINT32_MAX);
  return number ? mir_intern(p, str_of(str_format(p->arena, "%u", number))) : NO_ATOM;
}

static void read_attribute(Parser *p, Attributes *attributes) {
  for (unsigned bit = 0; bit < MIR_BLOCK_FLAG_COUNT; bit++)
    if (take_word(p, mir_kinds[MIR_BLOCK].flag_names[bit].data)) {
      attributes->flags |= 1U << bit;
      return;
    }
  if (*p->at == '%') {
    attributes->ir_block = ir_block_node(p, MIR_IR_BLOCK);
  } else if (take_word(p, "ir-block-address-taken")) {
    attributes->address_taken = ir_block_node(p, MIR_ADDRESS_TAKEN);
  } else if (take_word(p, "align")) {
    attributes->alignment = mir_alignment(p);
  } else if (take_word(p, "bbsections")) {
    attributes->section = section_name(p);
  } else if (take_word(p, "bb_id")) {
    attributes->has_id = true;
    attributes->id = mir_unsigned_or_hex(p, UINT32_MAX);
    attributes->clone = at_number(p) ? mir_unsigned(p, UINT32_MAX) : 0;
  } else if (take_word(p, "call-frame-size")) {
    attributes->call_frame_size = mir_unsigned_or_hex(p, UINT32_MAX);
  } else if (*p->at != ',' && *p->at != ')') {
    mir_expected(p, "a block attribute");
  }
}

static void add_attributes(Parser *p, const Attributes *attributes, Location location) {
  if (attributes->ir_block.size)
    VEC_PUSH(p->arena, &p->tree->nodes, attributes->ir_block);
  if (attributes->address_taken.size)
    VEC_PUSH(p->arena, &p->tree->nodes, attributes->address_taken);
  if (attributes->alignment > 1)
    add_node(p, MIR_ALIGNMENT, attributes->alignment, location);
  if (attributes->section != NO_ATOM)
    add_node(p, MIR_SECTION, attributes->section, location);
  if (attributes->has_id) {
    size_t node = add_node(p, MIR_BLOCK_ID, attributes->id, location);
    add_nonzero(p, MIR_NUMBER, attributes->clone, location);
    mir_close(p->tree, node);
  }
  add_nonzero(p, MIR_CALL_FRAME_SIZE, attributes->call_frame_size, location);
}

static size_t parse_label(Parser *p) {
  Location location = here(p);
  if (!take_numbered(p, "bb."))
    mir_expected(p, "a block's label, such as bb.0:");
  uint32_t number = mir_digits(p, UINT32_MAX);
  MirAtom name = mir_name_suffix(p);
  Attributes attributes = {.section = NO_ATOM};
  if (take(p, '(')) {
    do
      read_attribute(p, &attributes);
    while (take(p, ','));
    mir_expect(p, ')');
  }
  mir_expect(p, ':');
  if (name != NO_ATOM) {
    if (ir_named_local(&p->module, p->ir_function, atom_text(p, name)) != IR_BLOCK)
      mir_fail(p, location, "the IR function has no block named '%.*s'",
               STR_ARG(atom_text(p, name)));
    attributes.ir_block =
        (MirNode){.kind = MIR_IR_BLOCK, .size = 1, .value = name, .location = location};
  } else if (attributes.ir_block.size && !attributes.ir_block.flags) {
    name = attributes.ir_block.value;
  }
  mir_entity_define(p, &p->blocks, number, name, "%bb.", location);
  size_t node = add_node(p, MIR_BLOCK, number, location);
  node_at(p, node)->flags = attributes.flags;
  add_attributes(p, &attributes, location);
  return node;
}

static void parse_successor(Parser *p) {
  Location location = here(p);
  size_t node = add_node(p, MIR_SUCCESSOR, mir_block_reference(p), location);
  if (take(p, '(')) {
    add_node(p, MIR_PROBABILITY, mir_unsigned_or_hex(p, UINT32_MAX), location);
    mir_expect(p, ')');
  }
  mir_close(p->tree, node);
}

static void parse_live_in(Parser *p) {
  Location location = here(p);
  size_t node = add_node(p, MIR_LIVE_IN, mir_physical_register(p), location);
  uint64_t lanes = take(p, ':') ? mir_unsigned_or_hex(p, UINT64_MAX) : UINT64_MAX;
  if (lanes != UINT64_MAX)
    add_node(p, MIR_LANE_MASK, lanes, location);
  mir_close(p->tree, node);
}

static void parse_list(Parser *p, void (*parse_item)(Parser *)) {
  mir_expect(p, ':');
  if (at_line_end(p))
    return;
  do
    parse_item(p);
  while (take(p, ','));
  if (!at_line_end(p))
    mir_expected(p, "','");
}

// Either list may come in several lines, in any order.
static void parse_lists(Parser *p) {
  size_t successors = 0;
  while (mir_next_line(p)) {
    Location location = here(p);
    size_t first = node_count(p);
    if (take_word(p, "successors")) {
      successors = successors ? successors : add_node(p, MIR_SUCCESSORS, 0, location);
      parse_list(p, parse_successor);
      mir_close(p->tree, successors);
    } else if (take_word(p, "liveins")) {
      parse_list(p, parse_live_in);
      mir_hold_nodes(p, first);
    } else {
      break;
    }
  }
  mir_restore_nodes(p);
}

static void parse_instructions(Parser *p) {
  Location bundle = 0;
  while (mir_next_line(p) && !text_starts(p->at, "bb.")) {
    if (bundle && take(p, '}')) {
      bundle = 0;
      if (text_starts(p->at, "bb."))
        mir_expected(p, "a new line before the label");
      continue;
    }
    mir_parse_instruction(p, bundle ? MIR_FLAG_BUNDLED : 0);
    if (*p->at == '{') {
      if (bundle)
        mir_fail(p, here(p), "a bundle cannot hold another");
      bundle = here(p);
      advance(p, 1);
    } else if (!at_line_end(p)) {
      mir_expected(p, "the end of the instruction");
    }
  }
  if (bundle)
    mir_fail(p, bundle, "this bundle is not closed in its block");
}

void mir_parse_body(Parser *p, const YamlNode *body) {
  for (mir_scan(p, body); mir_next_line(p);) {
    size_t block = parse_label(p);
    if (text_starts(p->at, "bb."))
      mir_expected(p, "a new line before the label");
    VEC_PUSH(p->arena, &p->block_nodes, block);
    parse_lists(p);
    parse_instructions(p);
    mir_close(p->tree, block);
  }
}
