// Registers as operands and as entries of `registers`, with their classes, banks and types.
#include "impl/mir/parser.h"

enum { MAX_TYPE_SIZE = UINT16_MAX, MAX_ADDRESS_SPACE = (1 << 24) - 1 };

static uint64_t pointer_bits(Parser *p, Str address_space) {
  Str bits = mir_listed_fields(p, NAME_POINTER, address_space);
  return mir_field_number(bits.length ? bits : mir_listed_fields(p, NAME_POINTER, STR("0")));
}

// Appends sN or pN to p->text, and returns its size if `is_size_wanted`.
static uint64_t read_scalar_type(Parser *p, bool is_element, bool is_size_wanted) {
  char letter = *p->at;
  Str digits = letter == 's' || letter == 'p' ? span_of(p->at + 1, CHAR_DIGIT) : STR("");
  if (!digits.length || char_is(digits.data[digits.length], CHAR_NAME))
    mir_expected(p, is_element ? "an element type, such as s32 or p0"
                               : "a type, such as s32, p0 or <4 x s32>");
  Location location = here(p);
  p->at++;
  uint64_t number = mir_unsigned(p, letter == 's' ? MAX_TYPE_SIZE : MAX_ADDRESS_SPACE);
  if (letter == 's' && is_element && !number)
    mir_fail(p, location, "a vector's elements cannot be empty");
  buffer_add_char(&p->text, letter);
  size_t start = p->text.count;
  buffer_add_uint(&p->text, number);
  return letter == 'p' && is_size_wanted ? pointer_bits(p, str_from(buffer_str(&p->text), start))
                                         : number;
}

static void expect_times(Parser *p) {
  if (!take_word(p, "x"))
    mir_expected(p, "'x'");
  buffer_add(&p->text, STR(" x "));
}

MirAtom mir_type(Parser *p, uint64_t *bits) {
  p->text.count = 0;
  bool is_vector = take(p, '<');
  uint64_t count = 1;
  if (is_vector) {
    buffer_add_char(&p->text, '<');
    if (take_word(p, "vscale")) {
      buffer_add(&p->text, STR("vscale"));
      expect_times(p);
    }
    Location location = here(p);
    count = mir_unsigned(p, MAX_TYPE_SIZE);
    if (!count)
      mir_fail(p, location, "a vector needs at least one element");
    buffer_add_uint(&p->text, count);
    expect_times(p);
  }
  uint64_t size = count * read_scalar_type(p, is_vector, bits);
  if (is_vector) {
    mir_expect(p, '>');
    buffer_add_char(&p->text, '>');
  }
  if (bits)
    *bits = size;
  return mir_intern(p, buffer_str(&p->text));
}

MirAtom mir_physical_register(Parser *p) {
  Location location = here(p);
  Str name = *p->at == '$' ? span_of(p->at + 1, CHAR_REGISTER) : STR("");
  if (!name.length)
    mir_expected(p, "a physical register, such as $sp");
  advance(p, name.length + 1);
  return mir_listed(p, NAME_REGISTER, mir_intern(p, name), location);
}

// The first mention makes the register. The pointer lasts until the next call.
static VirtualRegister *find_register(Parser *p, uint32_t number, MirAtom name, Location location) {
  EntityTable *table = name == NO_ATOM ? &p->numbered_registers : &p->named_registers;
  uint32_t key = name == NO_ATOM ? number : name;
  const Entity *entity = mir_entity_find(p, table, key);
  if (entity)
    return &p->registers.items[entity->value];
  mir_entity_define(p, table, key, p->registers.count, "%", location);
  VEC_PUSH(p->arena, &p->registers,
           (VirtualRegister){.number = number,
                             .name = name,
                             .class_or_bank = NO_ATOM,
                             .type = NO_ATOM,
                             .location = location});
  return &VEC_LAST(&p->registers);
}

static const char *label_of(Parser *p, const VirtualRegister *reg) {
  return reg->name == NO_ATOM ? str_format(p->arena, "%%%u", reg->number)
                              : str_format(p->arena, "%%%.*s", STR_ARG(atom_text(p, reg->name)));
}

// `%stack.0` and its like are no registers, though `%stack` and `%stack.sub_32` are.
static bool at_virtual_register(const Parser *p) {
  if (*p->at != '%')
    return false;
  if (char_is(p->at[1], CHAR_DIGIT))
    return true;
  Str name = span_of(p->at + 1, CHAR_REGISTER);
  const char *after = name.data + name.length;
  if (*after != '.')
    return name.length;
  if (str_is(name, "bb") || str_is(name, "subreg") || str_is(name, "ir") ||
      str_is(name, "ir-block"))
    return false;
  return name.length && !char_is(after[1], CHAR_DIGIT);
}

// Leaves its node open.
static VirtualRegister *parse_virtual_register(Parser *p) {
  Location location = here(p);
  p->at++;
  if (char_is(*p->at, CHAR_DIGIT)) {
    uint32_t number = mir_unsigned(p, UINT32_MAX);
    add_node(p, MIR_VIRTUAL, number, location);
    return find_register(p, number, NO_ATOM, location);
  }
  MirAtom name = mir_intern(p, span_of(p->at, CHAR_REGISTER));
  take_atom(p, name);
  add_node(p, MIR_VIRTUAL, 0, location);
  add_node(p, MIR_NAME, name, location);
  return find_register(p, 0, name, location);
}

void mir_parse_plain_register(Parser *p) {
  Location location = here(p);
  if (*p->at == '%' && char_is(p->at[1], CHAR_DIGIT))
    parse_virtual_register(p);
  else
    add_node(p, MIR_PHYSICAL, mir_physical_register(p), location);
}

static void set_class_or_bank(Parser *p, VirtualRegister *reg, MirAtom name, Location location) {
  if (reg->class_or_bank == name)
    return;
  if (!atom_text(p, name).length)
    mir_fail(p, location, "expected a register class or bank, or '_'");
  Str text = atom_text(p, name);
  // A name that is both means the class.
  reg->is_generic = str_is(text, "_") ||
                    (!mir_is_listed(p, NAME_CLASS, name) && mir_is_listed(p, NAME_BANK, name));
  if (!reg->is_generic)
    mir_listed(p, NAME_CLASS, name, location);
  if (reg->class_or_bank != NO_ATOM)
    mir_fail(p, location, "%s is '%.*s' here, but was '%.*s' before", label_of(p, reg),
             STR_ARG(text), STR_ARG(atom_text(p, reg->class_or_bank)));
  reg->class_or_bank = name;
}

static void parse_register_type(Parser *p, VirtualRegister *reg) {
  Location location = here(p);
  MirAtom type = mir_type(p, NULL);
  mir_expect(p, ')');
  if (!reg)
    mir_fail(p, location, "a physical register has no type");
  if (reg->type != NO_ATOM && reg->type != type)
    mir_fail(p, location, "%s has the type %.*s here, but had %.*s before", label_of(p, reg),
             STR_ARG(atom_text(p, type)), STR_ARG(atom_text(p, reg->type)));
  reg->type = type;
}

// What may follow a register's name. Returns `flags` and those for the printer.
static uint32_t parse_suffixes(Parser *p, VirtualRegister *reg, uint32_t flags) {
  Location location = here(p);
  bool is_def = flags & MIR_FLAG_DEF;
  bool has_class = *p->at == ':' && p->at[1] != ':';
  if (!reg && (*p->at == '.' || has_class))
    mir_fail(p, location, "only a virtual register can have a sub-register index or a class");
  if (reg && take(p, '.')) {
    MirAtom index = mir_identifier(p, "a sub-register index");
    add_node(p, MIR_SUBREGISTER, mir_listed(p, NAME_SUBREGISTER, index, location), location);
    reg->definitions += is_def;
  }
  if (reg && *p->at == ':' && p->at[1] != ':') {
    advance(p, 1);
    location = here(p);
    set_class_or_bank(p, reg, mir_identifier(p, "a register class or bank"), location);
    flags |= MIR_SHOW_CLASS;
  }
  bool is_open = take(p, '(');
  if (is_open && !is_def && take_word(p, "tied-def")) {
    add_node(p, MIR_TIED_DEF, mir_unsigned(p, UINT32_MAX), location);
    mir_expect(p, ')');
    is_open = take(p, '(');
  }
  if (is_open) {
    parse_register_type(p, reg);
    flags |= MIR_SHOW_TYPE;
  } else if (reg && is_def && reg->is_generic) {
    mir_fail(p, location, "the definition of %s needs a type", label_of(p, reg));
  }
  return flags;
}

static uint32_t read_register_flags(Parser *p, uint32_t flags) {
  for (MirAtom word; (word = peek_word(p)) != NO_ATOM && p->words.items[word].register_flags;) {
    uint32_t more = p->words.items[word].register_flags;
    if (!(more & ~flags))
      mir_fail(p, here(p), "this register is '%.*s' already", STR_ARG(atom_text(p, word)));
    flags |= more;
    take_atom(p, word);
  }
  return flags;
}

bool mir_parse_register_operand(Parser *p, uint32_t flags) {
  const char *start = p->at;
  Location location = here(p);
  flags = read_register_flags(p, flags);
  size_t node = node_count(p);
  VirtualRegister *reg = NULL;
  if (*p->at == '$')
    add_node(p, MIR_PHYSICAL, mir_physical_register(p), location);
  else if (at_virtual_register(p))
    reg = parse_virtual_register(p);
  else if (take_word(p, "_"))
    add_node(p, MIR_PHYSICAL, mir_listed(p, NAME_REGISTER, mir_intern(p, STR("noreg")), location),
             location);
  else if (p->at == start)
    return false;
  else
    mir_expected(p, "a register after its flags");
  flags = parse_suffixes(p, reg, flags);
  if (flags & (flags & MIR_FLAG_DEF ? MIR_FLAG_KILLED : MIR_FLAG_DEAD))
    mir_fail(p, location, "only a use can be killed, and only a definition can be dead");
  if (reg && flags & MIR_FLAG_DEF)
    reg->definitions++;
  node_at(p, node)->flags = flags;
  mir_close(p->tree, node);
  return true;
}

void mir_declare_register(Parser *p, const YamlNode *entry) {
  uint32_t number = yaml_unsigned(p, yaml_required(p, entry, STR("id")), UINT32_MAX);
  VirtualRegister *reg = find_register(p, number, NO_ATOM, entry->location);
  if (reg->is_declared)
    mir_fail(p, entry->location, "%%%u is defined twice", number);
  reg->is_declared = true;
  reg->location = entry->location;
  const YamlNode *class = yaml_required(p, entry, STR("class"));
  set_class_or_bank(p, reg, mir_intern(p, yaml_text(p, class)), class->location);
  reg->flags = yaml_field(p, entry, STR("flags"));
  const YamlNode *preferred = reg->preferred = yaml_text_field(p, entry, STR("preferred-register"));
  if (!preferred)
    return;
  if (reg->is_generic)
    mir_fail(p, preferred->location, "only a register with a class can prefer another");
  // Its node is made with the register's, but this is where it is mentioned.
  mir_scan(p, preferred);
  mir_parse_plain_register(p);
  mir_scan_end(p);
  const MirNode *node = node_at(p, --p->tree->nodes.count);
  if (node->kind == MIR_PHYSICAL && str_is(atom_text(p, node->value), "noreg"))
    reg->preferred = NULL;
}

static void parse_register(Parser *p, const VirtualRegister *reg) {
  Location location = reg->location;
  if (reg->class_or_bank == NO_ATOM)
    mir_fail(p, location, "%s is given no class, bank or '_'", label_of(p, reg));
  Str class = atom_text(p, reg->class_or_bank);
  if (!reg->is_generic && p->words.items[reg->class_or_bank].is_unallocatable)
    mir_fail(p, location, "%s has the class '%.*s', which cannot be allocated", label_of(p, reg),
             STR_ARG(class));
  size_t node = add_node(p, MIR_REGISTER, reg->number, location);
  node_at(p, node)->flags = reg->is_declared ? 0 : MIR_IMPLIED;
  if (reg->name != NO_ATOM)
    add_node(p, MIR_NAME, reg->name, location);
  if (!str_is(class, "_"))
    add_node(p, reg->is_generic ? MIR_BANK : MIR_CLASS, reg->class_or_bank, location);
  if (reg->type != NO_ATOM)
    add_node(p, MIR_TYPE, reg->type, location);
  if (reg->preferred) {
    size_t preferred = add_node(p, MIR_PREFERRED_REGISTER, 0, reg->preferred->location);
    mir_scan(p, reg->preferred);
    mir_parse_plain_register(p);
    mir_close(p->tree, preferred);
  }
  size_t first = node_count(p);
  YAML_FOR (flag, p, reg->flags) {
    MirAtom name = mir_intern(p, yaml_text(p, flag));
    add_node(p, MIR_REGISTER_FLAG, mir_listed(p, NAME_REGISTER_FLAG, name, flag->location),
             flag->location);
  }
  mir_sort_leaves(p, first);
  mir_close(p->tree, node);
}

void mir_parse_registers(Parser *p) {
  VEC_FOR (reg, &p->registers)
    parse_register(p, reg);
}
