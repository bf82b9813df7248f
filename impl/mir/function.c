// A function's YAML document: its properties and tables, and the checks that need the whole body.
#include "impl/mir/parser.h"

void mir_parse_number_field(Parser *p, const YamlNode *mapping, MirKind kind, uint64_t limit) {
  const YamlNode *value = yaml_field(p, mapping, mir_kinds[kind].name);
  if (value)
    add_nonzero(p, kind,
                mir_kinds[kind].value == MIR_VALUE_SIGNED ? (uint64_t)yaml_signed(p, value, limit)
                                                          : yaml_unsigned(p, value, limit),
                value->location);
}

void mir_parse_alignment_field(Parser *p, const YamlNode *mapping) {
  const YamlNode *value = yaml_field(p, mapping, STR("alignment"));
  if (!value)
    return;
  mir_scan(p, value);
  uint64_t alignment = mir_digits(p, UINT64_MAX);
  mir_scan_end(p);
  if (alignment & (alignment - 1))
    mir_fail(p, value->location, "an alignment must be 0 or a power of two");
  add_nonzero(p, MIR_ALIGNMENT, alignment, value->location);
}

uint32_t mir_flag_fields(Parser *p, const YamlNode *mapping, MirKind kind, unsigned count) {
  uint32_t flags = 0;
  for (unsigned bit = 0; bit < count; bit++)
    if (yaml_boolean(p, yaml_field(p, mapping, mir_kinds[kind].flag_names[bit])))
      flags |= 1U << bit;
  return flags;
}

MirAtom mir_physical_field(Parser *p, const YamlNode *scalar) {
  mir_scan(p, scalar);
  MirAtom name = mir_physical_register(p);
  mir_scan_end(p);
  return name;
}

void mir_parse_physical_list(Parser *p, const YamlNode *sequence) {
  YAML_FOR (item, p, sequence)
    add_node(p, MIR_PHYSICAL, mir_physical_field(p, item), item->location);
}

uint32_t mir_block_field(Parser *p, const YamlNode *scalar) {
  mir_scan(p, scalar);
  uint32_t number = mir_block_reference(p);
  mir_scan_end(p);
  return number;
}

static uint32_t required_number(Parser *p, const YamlNode *mapping, const char *key) {
  return yaml_unsigned(p, yaml_required(p, mapping, str_of(key)), UINT32_MAX);
}

static void parse_live_in(Parser *p, const YamlNode *entry) {
  MirAtom name = mir_physical_field(p, yaml_required(p, entry, STR("reg")));
  size_t node = add_node(p, MIR_LIVE_IN, name, entry->location);
  const YamlNode *virtual = yaml_text_field(p, entry, STR("virtual-reg"));
  if (virtual) {
    mir_scan(p, virtual);
    if (*p->at != '%' || !char_is(p->at[1], CHAR_DIGIT))
      mir_expected(p, "a numbered virtual register");
    mir_parse_plain_register(p);
    mir_scan_end(p);
  }
  mir_close(p->tree, node);
}

static void parse_callee_saved(Parser *p, const YamlNode *function) {
  const YamlNode *list = yaml_optional_field(p, function, STR("calleeSavedRegisters"));
  if (!list)
    return;
  size_t node = add_node(p, MIR_CALLEE_SAVED_REGISTERS, 0, list->location);
  mir_parse_physical_list(p, list);
  mir_close(p->tree, node);
}

static size_t open_call(Parser *p, MirKind kind, const YamlNode *entry) {
  size_t node = add_node(p, kind, required_number(p, entry, "bb"), entry->location);
  add_nonzero(p, MIR_OFFSET, required_number(p, entry, "offset"), entry->location);
  return node;
}

static void parse_call_site(Parser *p, const YamlNode *entry) {
  size_t node = open_call(p, MIR_CALL_SITE, entry);
  YAML_FOR (pair, p, yaml_field(p, entry, STR("fwdArgRegs"))) {
    uint64_t number = yaml_unsigned(p, yaml_required(p, pair, STR("arg")), UINT16_MAX);
    size_t argument = add_node(p, MIR_ARGUMENT, number, pair->location);
    add_node(p, MIR_PHYSICAL, mir_physical_field(p, yaml_required(p, pair, STR("reg"))),
             pair->location);
    mir_close(p->tree, argument);
    yaml_finish(p, pair);
  }
  YAML_FOR (id, p, yaml_field(p, entry, STR("calleeTypeIds")))
    add_node(p, MIR_CALLEE_TYPE_ID, yaml_unsigned(p, id, UINT64_MAX), id->location);
  mir_close(p->tree, node);
}

static void parse_called_global(Parser *p, const YamlNode *entry) {
  size_t node = open_call(p, MIR_CALLED_GLOBAL, entry);
  const YamlNode *callee = yaml_required(p, entry, STR("callee"));
  Str name = yaml_text(p, callee);
  if (!map_get(&p->module.names, name))
    mir_fail(p, callee->location, "the IR has no global named '%.*s'", STR_ARG(name));
  add_text(p, MIR_GLOBAL, name, callee->location);
  add_node(p, MIR_NUMBER, required_number(p, entry, "flags"), entry->location);
  mir_close(p->tree, node);
}

static void parse_substitution(Parser *p, const YamlNode *entry) {
  static const char *const keys[] = {"srcinst", "srcop", "dstinst", "dstop", "subreg"};
  size_t node = add_node(p, MIR_SUBSTITUTION, 0, entry->location);
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    add_node(p, MIR_NUMBER, required_number(p, entry, keys[i]), entry->location);
  mir_close(p->tree, node);
}

static void parse_constant(Parser *p, const YamlNode *entry) {
  uint32_t number = required_number(p, entry, "id");
  mir_entity_define(p, &p->constants, number, NO_ATOM, "%const.", entry->location);
  size_t node = add_node(p, MIR_CONSTANT, number, entry->location);
  node_at(p, node)->flags = mir_flag_fields(p, entry, MIR_CONSTANT, MIR_CONSTANT_FLAG_COUNT);
  const YamlNode *value = yaml_text_field(p, entry, STR("value"));
  if (!value)
    mir_fail(p, entry->location, "a constant needs a value");
  add_text(p, MIR_IR_CONSTANT, yaml_text(p, value), value->location);
  mir_parse_alignment_field(p, entry);
  mir_close(p->tree, node);
}

static void copy_yaml(Parser *p, const YamlNode *value) {
  if (value->type == YAML_SCALAR || value->type == YAML_EMPTY) {
    bool is_empty = value->type == YAML_EMPTY;
    size_t node =
        add_text(p, MIR_YAML_SCALAR, is_empty ? STR("") : yaml_text(p, value), value->location);
    node_at(p, node)->flags = is_empty ? MIR_IMPLIED : 0;
    return;
  }
  bool is_mapping = value->type == YAML_MAPPING;
  size_t node = add_node(p, is_mapping ? MIR_YAML_MAPPING : MIR_YAML_SEQUENCE, 0, value->location);
  for (const YamlNode *child = value + 1; child != value + value->size; child += child->size) {
    if (!is_mapping) {
      copy_yaml(p, child);
      continue;
    }
    size_t key = add_text(p, MIR_YAML_KEY, yaml_text(p, child), child->location);
    copy_yaml(p, ++child);
    mir_close(p->tree, key);
  }
  mir_close(p->tree, node);
}

static void parse_function_info(Parser *p, const YamlNode *function) {
  const YamlNode *info = yaml_field(p, function, STR("machineFunctionInfo"));
  if (!info)
    return;
  size_t node = add_node(p, MIR_FUNCTION_INFO, 0, info->location);
  copy_yaml(p, info);
  mir_close(p->tree, node);
  if (!p->vocabulary && info->type == YAML_MAPPING)
    return;
  MIR_FOR (key, node_at(p, node + 1))
    if (key->kind == MIR_YAML_KEY)
      yaml_field(p, info,
                 atom_text(p, mir_listed(p, NAME_FUNCTION_INFO, key->value, key->location)));
  yaml_finish(p, info);
}

static void parse_each(Parser *p, const YamlNode *mapping, const char *key,
                       void (*parse)(Parser *, const YamlNode *)) {
  YAML_FOR (entry, p, yaml_field(p, mapping, str_of(key))) {
    parse(p, entry);
    yaml_finish(p, entry);
  }
}

static void parse_jump_table_entry(Parser *p, const YamlNode *entry) {
  uint32_t number = required_number(p, entry, "id");
  mir_entity_define(p, &p->jump_tables, number, NO_ATOM, "%jump-table.", entry->location);
  size_t node = add_node(p, MIR_JUMP_TABLE_ENTRY, number, entry->location);
  YAML_FOR (block, p, yaml_field(p, entry, STR("blocks")))
    add_node(p, MIR_BLOCK_REFERENCE, mir_block_field(p, block), block->location);
  mir_close(p->tree, node);
}

static void parse_jump_table(Parser *p, const YamlNode *function) {
  static const char *const kinds[] = {"block-address",
                                      "gp-rel64-block-address",
                                      "gp-rel32-block-address",
                                      "label-difference32",
                                      "label-difference64",
                                      "inline",
                                      "custom32",
                                      NULL};
  const YamlNode *table = yaml_field(p, function, STR("jumpTable"));
  if (!table)
    return;
  mir_scan(p, yaml_required(p, table, STR("kind")));
  int kind = mir_take_choice(p, kinds);
  if (kind < 0)
    mir_expected(p, "a kind of jump table");
  mir_scan_end(p);
  size_t node = add_text(p, MIR_JUMP_TABLE, str_of(kinds[kind]), table->location);
  parse_each(p, table, "entries", parse_jump_table_entry);
  yaml_finish(p, table);
  mir_close(p->tree, node);
  if (node_at(p, node)->size == 1)
    p->tree->nodes.count--;
}

// Calls are named by position: a block's in the function, and an instruction's in the block.
static void check_calls(Parser *p, const MirNode *function) {
  Indices instructions = {0}, block_starts = {0};
  MIR_FOR (call, function) {
    if (call->kind != MIR_CALL_SITE && call->kind != MIR_CALLED_GLOBAL)
      continue;
    if (!block_starts.count) {
      VEC_FOR (block, &p->block_nodes) {
        VEC_PUSH(p->arena, &block_starts, instructions.count);
        MIR_FOR (child, node_at(p, *block))
          if (child->kind == MIR_INSTRUCTION)
            VEC_PUSH(p->arena, &instructions, child->value);
      }
      VEC_PUSH(p->arena, &block_starts, instructions.count);
    }
    const MirNode *offset = mir_child(call, MIR_OFFSET);
    uint64_t block = mir_number(p->tree, call), index = offset ? mir_number(p->tree, offset) : 0;
    if (block >= p->block_nodes.count ||
        (index += block_starts.items[block]) >= block_starts.items[block + 1])
      mir_fail(p, call->location, "the function has no instruction at this position");
    if (!mir_opcode(p, instructions.items[index], call->location)->call)
      mir_fail(p, call->location, "the instruction at this position is no call");
  }
}

// A function may deny a property that it has, but not claim one that it lacks.
static void check_properties(Parser *p, const MirNode *function) {
  bool is_ssa = true;
  VEC_FOR (reg, &p->registers)
    is_ssa &= reg->definitions <= 1;
  MIR_FOR (claim, function) {
    const char *problem = NULL;
    if (claim->kind == MIR_NO_PHIS && claim->value && p->has_phi)
      problem = "has a PHI";
    else if (claim->kind == MIR_IS_SSA && claim->value && !is_ssa)
      problem = "defines a register twice, or in part";
    else if (claim->kind == MIR_NO_VREGS && claim->value && p->registers.count)
      problem = "has virtual registers";
    else if (claim->kind == MIR_HAS_FAKE_USES && !claim->value && p->has_fake_use)
      problem = "has a FAKE_USE";
    if (problem)
      mir_fail(p, claim->location, "%s is wrong: the function %s", mir_kinds[claim->kind].name.data,
               problem);
  }
}

static MirAtom start_function(Parser *p, const YamlNode *scalar) {
  MirAtom atom = mir_intern(p, yaml_text(p, scalar));
  Str name = atom_text(p, atom);
  MapEntry *entry = map_entry(p->arena, &p->function_names, name);
  if (entry->value)
    mir_fail(p, scalar->location, "the function '%.*s' is defined twice", STR_ARG(name));
  p->ir_function =
      p->module.exists ? map_get(&p->module.names, name) : ir_add_stand_in(&p->module, name);
  if (!p->ir_function || !p->ir_function->is_function)
    mir_fail(p, scalar->location, "the IR has no function named '%.*s'", STR_ARG(name));
  entry->value = p->ir_function;
  p->function_count++;
  p->registers.count = p->block_uses.count = p->block_nodes.count = 0;
  p->has_phi = p->has_fake_use = false;
  return atom;
}

void mir_parse_function(Parser *p, const YamlNode *document) {
  MirAtom name = start_function(p, yaml_required(p, document, STR("name")));
  size_t node = add_node(p, MIR_FUNCTION, name, document->location);
  node_at(p, node)->flags = mir_flag_fields(p, document, MIR_FUNCTION, MIR_FUNCTION_FLAG_COUNT);
  mir_parse_alignment_field(p, document);
  for (MirKind kind = MIR_NO_PHIS; kind <= MIR_HAS_FAKE_USES; kind++) {
    const YamlNode *claim = yaml_optional_field(p, document, mir_kinds[kind].name);
    if (claim)
      add_node(p, kind, yaml_boolean(p, claim), claim->location);
  }
  parse_each(p, document, "registers", mir_declare_register);
  parse_each(p, document, "liveins", parse_live_in);
  parse_callee_saved(p, document);
  mir_parse_frame(p, document);
  parse_each(p, document, "callSites", parse_call_site);
  parse_each(p, document, "debugValueSubstitutions", parse_substitution);
  parse_each(p, document, "constants", parse_constant);
  parse_function_info(p, document);
  parse_jump_table(p, document);
  mir_parse_machine_metadata(p, yaml_field(p, document, STR("machineMetadataNodes")));
  parse_each(p, document, "calledGlobals", parse_called_global);
  const YamlNode *body = yaml_field(p, document, STR("body"));
  yaml_finish(p, document);
  if (body)
    mir_parse_body(p, body);
  mir_check_block_uses(p);
  mir_parse_registers(p);
  mir_close(p->tree, node);
  check_properties(p, node_at(p, node));
  check_calls(p, node_at(p, node));
}
