// Machine operands other than registers.
#include "impl/mir/parser.h"

// A directive's arguments: a register, an offset, an address space, or any number of bytes.
static const struct {
  const char *name, *arguments;
} cfi_directives[] = {
    {"offset", "ro"},
    {"def_cfa_offset", "o"},
    {"def_cfa", "ro"},
    {"def_cfa_register", "r"},
    {"rel_offset", "ro"},
    {"adjust_cfa_offset", "o"},
    {"llvm_def_aspace_cfa", "roa"},
    {"same_value", "r"},
    {"restore", "r"},
    {"undefined", "r"},
    {"register", "rr"},
    {"escape", "b"},
    {"remember_state", ""},
    {"restore_state", ""},
    {"window_save", ""},
    {"negate_ra_sign_state", ""},
    {"negate_ra_sign_state_with_pc", ""},
};

static void add_spelt(Parser *p, MirKind kind, uint64_t value, MirAtom spelling,
                      Location location) {
  size_t node = add_node(p, kind, value, location);
  add_node(p, MIR_SPELLING, spelling, location);
  mir_close(p->tree, node);
}

static void parse_dwarf_register(Parser *p) {
  Location location = here(p);
  MirAtom name = mir_physical_register(p);
  Str text = atom_text(p, name), number = STR("");
  if (!mir_vocabulary_field(mir_listed_fields(p, NAME_REGISTER, text), "dwarf", &number) &&
      p->vocabulary)
    mir_fail(p, location, "$%.*s has no DWARF number", STR_ARG(text));
  add_spelt(p, MIR_DWARF_REGISTER, mir_field_number(number), name, location);
}

static bool is_hexadecimal(const char *text) {
  return text[0] == '0' && (text[1] | 0x20) == 'x';
}

static void parse_escape_bytes(Parser *p) {
  for (bool more = true; more;) {
    Location location = here(p);
    if (!is_hexadecimal(p->at))
      mir_expected(p, "a byte in hexadecimal");
    add_node(p, MIR_NUMBER, mir_unsigned_or_hex(p, UINT8_MAX), location);
    const char *comma = p->at;
    more = take(p, ',');
    // The comma may lead to the instruction's location instead.
    if (more && at_word(p, "debug-location")) {
      p->at = comma;
      more = false;
    }
  }
}

// A frame of over 2 GiB has offsets past 2^31, which must not wrap.
static int64_t cfi_offset(Parser *p) {
  return *p->at == '-' ? mir_signed(p, 32) : (int64_t)mir_unsigned(p, UINT32_MAX);
}

static void parse_cfi_arguments(Parser *p, const char *arguments) {
  for (const char *argument = arguments; *argument; argument++) {
    if (argument != arguments)
      mir_expect(p, ',');
    Location location = here(p);
    if (*argument == 'r')
      parse_dwarf_register(p);
    else if (*argument == 'o')
      add_node(p, MIR_NUMBER, cfi_offset(p), location);
    else if (*argument == 'a')
      add_node(p, MIR_NUMBER, mir_unsigned(p, UINT32_MAX), location);
    else
      parse_escape_bytes(p);
  }
}

static void parse_block_address(Parser *p, Location location) {
  add_node(p, MIR_BLOCK_ADDRESS, 0, location);
  IrGlobal *function;
  mir_parse_global(p, MIR_GLOBAL, &function);
  if (!function->is_function)
    mir_fail(p, location, "a block address needs a function");
  mir_expect(p, ',');
  mir_parse_ir_block(p, MIR_IR_BLOCK, function);
}

// An overloaded intrinsic may carry its types after further dots.
static void parse_intrinsic(Parser *p, Location location) {
  if (*p->at != '@')
    mir_expected(p, "an intrinsic, such as @llvm.trap");
  p->at++;
  Str name = mir_name(p), stem = name, fields;
  if (!str_starts_with(name, STR("llvm.")))
    mir_fail(p, location, "an intrinsic's name starts with 'llvm.'");
  while (p->vocabulary && stem.length) {
    if (mir_vocabulary_find(p->vocabulary, "intrinsic", stem, &fields)) {
      name = mir_vocabulary_field(fields, "overloaded", NULL) ? stem : name;
      break;
    }
    const char *dot = memrchr(stem.data, '.', stem.length);
    stem.length = dot ? (size_t)(dot - stem.data) : 0;
  }
  add_node(p, MIR_INTRINSIC, mir_listed(p, NAME_INTRINSIC, mir_intern(p, name), location),
           location);
}

static void parse_predicate(Parser *p, MirKind kind, Location location) {
  static const char *const integer[] = {"eq",  "ne",  "sgt", "sge", "slt", "sle",
                                        "ugt", "uge", "ult", "ule", NULL};
  static const char *const floating[] = {"false", "oeq", "ogt", "oge",  "olt", "ole",
                                         "one",   "ord", "uno", "ueq",  "ugt", "uge",
                                         "ult",   "ule", "une", "true", NULL};
  const char *const *names = kind == MIR_INT_PREDICATE ? integer : floating;
  int choice = mir_take_choice(p, names);
  if (choice < 0)
    mir_expected(p,
                 kind == MIR_INT_PREDICATE ? "an integer predicate" : "a floating-point predicate");
  add_text(p, kind, str_of(names[choice]), location);
}

static void parse_shuffle_mask(Parser *p, Location location) {
  size_t node = add_node(p, MIR_SHUFFLE_MASK, 0, location);
  do
    add_node(p, MIR_NUMBER, take_word(p, "undef") ? -1 : mir_signed(p, 32), location);
  while (take(p, ','));
  if (node_count(p) - node < 3)
    mir_fail(p, location, "a shuffle mask needs at least two elements");
}

static void parse_register_set(Parser *p, MirKind kind, Location location) {
  size_t node = add_node(p, kind, 0, location);
  do {
    if (*p->at == ')' && kind == MIR_CUSTOM_MASK)
      break;
    Location item = here(p);
    add_node(p, MIR_PHYSICAL, mir_physical_register(p), item);
  } while (take(p, ','));
  mir_sort_leaves(p, node + 1);
}

// An operand of the form KEYWORD(...).
static void parse_keyword_operand(Parser *p, MirKind kind, Location location) {
  mir_expect(p, '(');
  switch (kind) {
  case MIR_TARGET_INDEX:
    add_node(p, kind,
             mir_listed(p, NAME_TARGET_INDEX, mir_identifier(p, "a target index"), location),
             location);
    break;
  case MIR_BLOCK_ADDRESS:
    parse_block_address(p, location);
    break;
  case MIR_INTRINSIC:
    parse_intrinsic(p, location);
    break;
  case MIR_INT_PREDICATE:
  case MIR_FLOAT_PREDICATE:
    parse_predicate(p, kind, location);
    break;
  case MIR_SHUFFLE_MASK:
    parse_shuffle_mask(p, location);
    break;
  case MIR_INSTRUCTION_REFERENCE:
    add_node(p, kind, 0, location);
    add_node(p, MIR_NUMBER, mir_unsigned(p, UINT32_MAX), location);
    mir_expect(p, ',');
    add_node(p, MIR_NUMBER, mir_unsigned(p, UINT32_MAX), location);
    break;
  case MIR_LANE_MASK:
    add_node(p, kind, mir_unsigned_or_hex(p, UINT64_MAX), location);
    break;
  default:
    parse_register_set(p, kind, location);
  }
  mir_expect(p, ')');
  if (kind == MIR_TARGET_INDEX || kind == MIR_BLOCK_ADDRESS)
    mir_parse_offset(p);
}

static void parse_word_operand(Parser *p, MirAtom word) {
  Location location = here(p);
  MirKind keyword = p->words.items[word].keyword;
  if (keyword > MIR_DEBUG_LOCATION) {
    take_atom(p, word);
    parse_keyword_operand(p, keyword, location);
    return;
  }
  if (mir_parse_typed_immediate(p))
    return;
  take_atom(p, word);
  for (size_t i = 0; i < COUNT_OF(cfi_directives); i++)
    if (str_is(atom_text(p, word), cfi_directives[i].name)) {
      add_node(p, MIR_CFI, word, location);
      parse_cfi_arguments(p, cfi_directives[i].arguments);
      return;
    }
  add_node(p, MIR_REGISTER_MASK, mir_listed(p, NAME_MASK, word, location), location);
}

static void parse_table_index(Parser *p, MirKind kind, const EntityTable *table, const char *prefix,
                              Location location) {
  uint32_t number = mir_unsigned(p, UINT32_MAX);
  if (!mir_entity_find(p, table, number))
    mir_fail(p, location, "%s%u is not defined", prefix, number);
  add_node(p, kind, number, location);
}

static void parse_percent_operand(Parser *p) {
  Location location = here(p);
  if (text_starts(p->at, "%bb.")) {
    add_node(p, MIR_BLOCK_REFERENCE, mir_block_reference(p), location);
  } else if (take_numbered(p, "%const.")) {
    parse_table_index(p, MIR_CONSTANT_INDEX, &p->constants, "%const.", location);
    mir_parse_offset(p);
  } else if (take_numbered(p, "%jump-table.")) {
    parse_table_index(p, MIR_JUMP_TABLE_INDEX, &p->jump_tables, "%jump-table.", location);
  } else if (text_starts(p->at, "%subreg.")) {
    p->at += strlen("%subreg.");
    MirAtom name = mir_listed(p, NAME_SUBREGISTER, mir_intern(p, mir_name(p)), location);
    Str number = mir_listed_fields(p, NAME_SUBREGISTER, atom_text(p, name));
    add_spelt(p, MIR_IMMEDIATE, mir_field_number(number), name, location);
  } else if (!mir_parse_stack_reference(p)) {
    mir_expected(p, "an operand");
  }
}

static void parse_mnemonic(Parser *p, const Opcode *opcode) {
  Location location = here(p);
  if (!char_is(p->at[1], CHAR_LETTER | CHAR_DIGIT))
    mir_expected(p, "an operand");
  if (!opcode->mnemonic)
    mir_fail(p, location, "this opcode has no names for its immediates");
  p->at++;
  add_text(p, MIR_MNEMONIC, mir_name(p), location);
}

// Leaves its node open.
static void parse_value(Parser *p, const Opcode *opcode) {
  Location location = here(p);
  switch (*p->at) {
  case '%':
    parse_percent_operand(p);
    return;
  case '!':
    if (at_word(p, "!DILocation"))
      mir_expected(p, "an operand");
    mir_parse_metadata(p, NULL);
    return;
  case '.':
    parse_mnemonic(p, opcode);
    return;
  case '@':
    mir_parse_global(p, MIR_GLOBAL, NULL);
    break;
  case '&':
    mir_parse_external_symbol(p);
    break;
  case '<':
    add_node(p, MIR_MC_SYMBOL, mir_mc_symbol(p), location);
    break;
  default:
    if (char_is(*p->at, CHAR_LETTER))
      parse_word_operand(p, peek_word(p));
    else if (char_is(p->at[*p->at == '-'], CHAR_DIGIT))
      add_node(p, MIR_IMMEDIATE, mir_signed(p, 64), location);
    else
      mir_expected(p, "an operand");
    return;
  }
  mir_parse_offset(p);
}

static void parse_target_flags(Parser *p) {
  size_t first = node_count(p), sorted = first;
  mir_expect(p, '(');
  do {
    Location location = here(p);
    MirAtom name = mir_identifier(p, "a target flag");
    if (node_count(p) > first || (p->vocabulary && mir_is_listed(p, NAME_BITMASK_FLAG, name))) {
      mir_listed(p, NAME_BITMASK_FLAG, name, location);
    } else {
      mir_listed(p, NAME_DIRECT_FLAG, name, location);
      sorted++;
    }
    add_node(p, MIR_TARGET_FLAG, name, location);
  } while (take(p, ','));
  mir_expect(p, ')');
  mir_sort_leaves(p, sorted);
}

void mir_parse_operand(Parser *p, const Opcode *opcode) {
  size_t node = node_count(p);
  Location location = here(p);
  bool has_flags = take_word(p, "target-flags");
  if (has_flags) {
    parse_target_flags(p);
    mir_hold_nodes(p, node);
  }
  if (mir_parse_register_operand(p, 0)) {
    if (has_flags)
      mir_fail(p, location, "a register cannot have target flags");
    return;
  }
  parse_value(p, opcode);
  if (has_flags)
    mir_restore_nodes(p);
  mir_close(p->tree, node);
}
