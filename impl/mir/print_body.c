// Prints blocks, instructions and operands.
#include <inttypes.h>
#include <stdlib.h>

#include "impl/mir/parser.h"
#include "impl/mir/printer.h"

static void put_prefixed(Printer *p, const char *prefix, const MirNode *node) {
  put(p, prefix);
  put_value(p, node);
}

static void put_flags(Printer *p, MirKind kind, uint32_t flags) {
  for (; flags; flags &= flags - 1) {
    buffer_add(p->out, mir_kinds[kind].flag_names[__builtin_ctz(flags)]);
    put(p, " ");
  }
}

static void put_string(Printer *p, Str text) {
  put(p, "\"");
  for (size_t i = 0; i < text.length; i++) {
    unsigned char c = text.data[i];
    if (c < ' ' || c > '~' || c == '"' || c == '\\')
      buffer_format(p->out, "\\%02X", c);
    else
      buffer_add_char(p->out, (char)c);
  }
  put(p, "\"");
}

static bool is_bare(Str name) {
  for (size_t i = 0; i < name.length; i++)
    if (!char_is(name.data[i], CHAR_NAME))
      return false;
  return name.length;
}

static void put_symbol(Printer *p, const char *prefix, const MirNode *node) {
  Str name = mir_text(p->tree, node);
  put(p, prefix);
  if (is_bare(name) && (node->flags & MIR_FLAG_NUMBERED || !char_is(*name.data, CHAR_DIGIT)))
    buffer_add(p->out, name);
  else
    put_string(p, name);
}

static void put_mc_symbol(Printer *p, const MirNode *node) {
  put_symbol(p, "<mcsymbol ", node);
  put(p, ">");
}

static void put_offset(Printer *p, const MirNode *offset) {
  if (!offset)
    return;
  uint64_t value = mir_number(p->tree, offset);
  put(p, (int64_t)value < 0 ? " - " : " + ");
  buffer_add_uint(p->out, (int64_t)value < 0 ? -value : value);
}

// The first child, if it is of that kind.
static const MirNode *leading(const MirNode *node, MirKind kind) {
  return node->size > 1 && node[1].kind == kind ? node + 1 : NULL;
}

// The same for a register and for the operands that name it.
static uint64_t register_key(const Printer *p, const MirNode *node) {
  return leading(node, MIR_NAME) ? 1ULL << 32 | node[1].value : mir_number(p->tree, node);
}

static void index_registers(Printer *p, const MirNode *function) {
  p->registers.count = 0;
  p->register_index = (HashIndex){0};
  MIR_FOR (reg, function)
    if (reg->kind == MIR_REGISTER) {
      hash_index_add(p->out->arena, &p->register_index, hash_combine(0, register_key(p, reg)),
                     p->registers.count);
      VEC_PUSH(p->out->arena, &p->registers, reg);
    }
}

static const MirNode *register_of(const Printer *p, const MirNode *operand) {
  uint64_t key = register_key(p, operand);
  HashProbe probe = hash_probe(hash_combine(0, key));
  while (hash_index_next(&p->register_index, &probe) &&
         register_key(p, p->registers.items[probe.item]) != key) {
  }
  return p->registers.items[probe.item];
}

static void print_register(Printer *p, const MirNode *operand, uint32_t hidden_flags) {
  uint32_t flags = mir_flags(operand) & ~hidden_flags, both = MIR_FLAG_IMPLICIT | MIR_FLAG_DEF;
  if (operand->flags & MIR_IMPLIED)
    flags &= ~MIR_FLAG_DEBUG_USE;
  if ((flags & both) == both) {
    put(p, "implicit-def ");
    flags &= ~both;
  }
  put_flags(p, operand->kind, flags);
  buffer_add_char(p->out, operand->kind == MIR_PHYSICAL ? '$' : '%');
  put_value(p, leading(operand, MIR_NAME) ? operand + 1 : operand);
  const MirNode *part = mir_child(operand, MIR_SUBREGISTER);
  if (part)
    put_prefixed(p, ".", part);
  const MirNode *reg =
      operand->flags & (MIR_SHOW_CLASS | MIR_SHOW_TYPE) ? register_of(p, operand) : NULL;
  if (reg && operand->flags & MIR_SHOW_CLASS) {
    put(p, ":");
    if ((part = mir_child(reg, MIR_CLASS)) || (part = mir_child(reg, MIR_BANK)))
      put_value(p, part);
    else
      put(p, "_");
  }
  if ((part = mir_child(operand, MIR_TIED_DEF)) && !(part->flags & MIR_IMPLIED)) {
    put_prefixed(p, "(tied-def ", part);
    put(p, ")");
  }
  if (reg && operand->flags & MIR_SHOW_TYPE) {
    put_prefixed(p, "(", mir_child(reg, MIR_TYPE));
    put(p, ")");
  }
}

static void print_location(Printer *p, const MirNode *location) {
  put_prefixed(p, "!DILocation(line: ", location + 1);
  put_prefixed(p, ", column: ", location + 2);
  put_prefixed(p, ", scope: !", location + 3);
  for (const MirNode *field = location + 4; field != mir_end(location); field = mir_end(field)) {
    if (field->kind == MIR_ATOM_GROUP || field->kind == MIR_ATOM_RANK) {
      put_prefixed(p, field->kind == MIR_ATOM_GROUP ? ", atomGroup: " : ", atomRank: ", field);
    } else {
      put(p, ", inlinedAt: ");
      mir_print_operand(p, field);
    }
  }
  put(p, location->flags & MIR_FLAG_IMPLICIT_CODE ? ", isImplicitCode: true)" : ")");
}

static void print_arguments(Printer *p, const MirNode *operand, const char *opening) {
  bool is_escape = operand->kind == MIR_CFI && str_is(mir_text(p->tree, operand), "escape");
  MIR_FOR (child, operand) {
    if (child->kind == MIR_TARGET_FLAG || child->kind == MIR_OFFSET)
      break;
    put(p, child == operand + 1 ? opening : ", ");
    if (is_escape)
      buffer_format(p->out, "0x%02x", child->value);
    else if (operand->kind == MIR_SHUFFLE_MASK && child->value == UINT32_MAX)
      put(p, "undef");
    else
      mir_print_operand(p, child);
  }
}

// KEYWORD(...)
static void print_keyword_operand(Printer *p, const MirNode *operand) {
  put_name(p, operand);
  put(p, "(");
  if (operand->kind == MIR_LANE_MASK)
    buffer_format(p->out, "0x%016" PRIX64, mir_number(p->tree, operand));
  else if (operand->kind == MIR_INTRINSIC)
    put_symbol(p, "@", operand);
  else if (mir_kinds[operand->kind].value == MIR_VALUE_TEXT)
    put_value(p, operand);
  else
    print_arguments(p, operand, "");
  put(p, ")");
}

static void print_literal(Printer *p, const MirNode *operand) {
  Str text = mir_text(p->tree, operand);
  if (operand->kind == MIR_FLOAT) {
    buffer_add(p->out, str_cut(&text, ' '));
    put_prefixed(p, " ", operand + 1);
  } else if (str_starts_with(text, STR("i1 "))) {
    put(p, str_is(text, "i1 0") ? "i1 false" : "i1 true");
  } else {
    buffer_add(p->out, text);
  }
}

// What comes before the value of each kind that needs no more.
static const char *const prefixes[MIR_KIND_COUNT] = {
    [MIR_MNEMONIC] = ".",
    [MIR_BLOCK_REFERENCE] = "%bb.",
    [MIR_STACK_OBJECT] = "%stack.",
    [MIR_FIXED_STACK_OBJECT] = "%fixed-stack.",
    [MIR_CONSTANT_INDEX] = "%const.",
    [MIR_JUMP_TABLE_INDEX] = "%jump-table.",
    [MIR_REGISTER_MASK] = "",
    [MIR_METADATA] = "!",
    [MIR_NUMBER] = "",
    [MIR_PSEUDO] = "",
};

// And before a name that may need quotes.
static const char *const sigils[MIR_KIND_COUNT] = {
    [MIR_GLOBAL] = "@",
    [MIR_EXTERNAL_SYMBOL] = "&",
    [MIR_IR_BLOCK] = "%ir-block.",
    [MIR_IR_VALUE] = "%ir.",
};

static void print_value(Printer *p, const MirNode *operand) {
  switch (operand->kind) {
  case MIR_IMMEDIATE:
    if (leading(operand, MIR_SPELLING))
      put_symbol(p, "%subreg.", operand + 1);
    else
      put_value(p, operand);
    break;
  case MIR_ELEMENT:
    put_value(p, leading(operand, MIR_SPELLING) ? operand + 1 : operand);
    break;
  case MIR_DWARF_REGISTER:
    put_prefixed(p, "$", operand + 1);
    break;
  case MIR_INTEGER:
  case MIR_FLOAT:
    print_literal(p, operand);
    break;
  case MIR_MC_SYMBOL:
    put_mc_symbol(p, operand);
    break;
  case MIR_CFI:
    put_value(p, operand);
    print_arguments(p, operand, " ");
    break;
  case MIR_LOCATION:
    print_location(p, operand);
    break;
  case MIR_EXPRESSION:
    put(p, "!");
    print_keyword_operand(p, operand);
    break;
  case MIR_STRING:
  case MIR_CUSTOM_PSEUDO:
    put(p, operand->kind == MIR_STRING ? "!" : "custom ");
    put_string(p, mir_text(p->tree, operand));
    break;
  case MIR_IR_CONSTANT:
    put_prefixed(p, "`", operand);
    put(p, "`");
    break;
  case MIR_CALL_ENTRY:
    print_arguments(p, operand, "call-entry ");
    break;
  default:
    if (prefixes[operand->kind])
      put_prefixed(p, prefixes[operand->kind], operand);
    else if (sigils[operand->kind])
      put_symbol(p, sigils[operand->kind], operand);
    else
      print_keyword_operand(p, operand);
  }
}

void mir_print_operand(Printer *p, const MirNode *operand) {
  if (operand->kind == MIR_PHYSICAL || operand->kind == MIR_VIRTUAL) {
    print_register(p, operand, 0);
    return;
  }
  const MirNode *flags = mir_child(operand, MIR_TARGET_FLAG);
  if (flags) {
    for (const MirNode *flag = flags; flag != mir_end(operand); flag++)
      put_prefixed(p, flag == flags ? "target-flags(" : ", ", flag);
    put(p, ") ");
  }
  print_value(p, operand);
  put_offset(p, mir_child(operand, MIR_OFFSET));
}

void mir_print_machine_metadata(Printer *p, const MirNode *definition) {
  put_prefixed(p, "!", definition);
  put(p, definition->flags & MIR_FLAG_DISTINCT ? " = distinct !{" : " = !{");
  print_arguments(p, definition, "");
  put(p, "}");
}

// Prints what comes before the size, and returns the next child.
static const MirNode *print_access(Printer *p, const MirNode *memory) {
  uint32_t access = memory->flags & (MIR_FLAG_LOAD | MIR_FLAG_STORE);
  put_flags(p, MIR_MEMORY, mir_flags(memory) & ~access);
  const MirNode *child = memory + 1, *end = mir_end(memory);
  for (; child != end && child->kind == MIR_TARGET_FLAG; child++) {
    put_string(p, mir_text(p->tree, child));
    put(p, " ");
  }
  put_flags(p, MIR_MEMORY, access);
  if (child != end && child->kind == MIR_SYNC_SCOPE) {
    put(p, "syncscope(");
    put_string(p, mir_text(p->tree, child++));
    put(p, ") ");
  }
  for (; child != end && child->kind == MIR_ORDERING; child++) {
    put_value(p, child);
    put(p, " ");
  }
  return child;
}

static void print_memory_size(Printer *p, Str type) {
  uint64_t bits = *type.data == 's' ? mir_field_number(str_from(type, 1)) : 0;
  if (str_is(type, "unknown-size")) {
    buffer_add(p->out, type);
  } else if (bits > UINT16_MAX) { // only a number of bytes can say this much
    buffer_add_uint(p->out, bits / 8);
  } else {
    put(p, "(");
    buffer_add(p->out, type);
    put(p, ")");
  }
}

static void print_memory(Printer *p, const MirNode *memory) {
  put(p, "(");
  const MirNode *first = print_access(p, memory);
  print_memory_size(p, mir_text(p->tree, memory));
  uint64_t offset = 0;
  for (const MirNode *child = first; child != mir_end(memory); child = mir_end(child)) {
    if (child->kind == MIR_ALIGNMENT) {
      if (!(child->flags & MIR_IMPLIED))
        put_prefixed(p, offset % mir_number(p->tree, child) ? ", basealign " : ", align ", child);
    } else if (child->kind >= MIR_ADDRESS_SPACE) {
      put(p, child->kind == MIR_ADDRESS_SPACE ? ", " : ", !");
      put_name(p, child);
      put_prefixed(p, child->kind == MIR_ADDRESS_SPACE ? " " : " !", child);
    } else {
      if (child == first) {
        put(p, " ");
        put(p, mir_memory_preposition(memory->flags));
        put(p, child->kind == MIR_OFFSET ? " unknown-address" : " ");
      }
      if (child->kind == MIR_OFFSET) {
        offset = mir_number(p->tree, child);
        put_offset(p, child);
      } else {
        print_value(p, child);
      }
    }
  }
  put(p, ")");
}

static void print_attribute(Printer *p, const MirNode *attribute) {
  put_name(p, attribute);
  put(p, " ");
  if (attribute->kind == MIR_PRE_SYMBOL || attribute->kind == MIR_POST_SYMBOL)
    put_mc_symbol(p, attribute);
  else if (attribute->kind == MIR_DEACTIVATION_SYMBOL)
    put_symbol(p, "@", attribute);
  else if (attribute->size > 1)
    print_value(p, attribute + 1);
  else
    put_value(p, attribute);
}

static bool is_explicit_definition(const MirNode *node) {
  return (node->kind == MIR_PHYSICAL || node->kind == MIR_VIRTUAL) &&
         (node->flags & (MIR_FLAG_DEF | MIR_FLAG_IMPLICIT)) == MIR_FLAG_DEF;
}

static bool is_operand(const MirNode *node) {
  return node->kind >= MIR_PHYSICAL && node->kind <= MIR_LOCATION;
}

// A copy with the operands as they were written, since LLVM numbers registers by first mention.
static const MirNode *in_written_order(Arena *arena, const MirNode *instruction) {
  VEC(const MirNode *) operands = {0};
  MIR_FOR (child, instruction)
    if (is_operand(child))
      VEC_PUSH(arena, &operands, child);
  const MirNode **sorted =
      (const MirNode **)arena_copy(arena, (void *)operands.items, operands.count * sizeof *sorted);
  array_sort((void *)sorted, operands.count, sizeof *sorted, mir_compare_locations);
  MirNode *copy = arena_copy(arena, instruction, instruction->size * sizeof *copy), *end = copy + 1;
  for (size_t i = 0; i < operands.count; i++) {
    memcpy(end, sorted[i], sorted[i]->size * sizeof *end);
    end += sorted[i]->size;
    if (end[-1].kind == MIR_TIED_DEF) {
      const MirNode **def =
          (const MirNode **)bsearch((void *)&operands.items[end[-1].value], (void *)sorted,
                                    operands.count, sizeof *sorted, mir_compare_locations);
      end[-1].value = def - sorted;
    }
  }
  return copy;
}

static void print_instruction(Printer *p, const MirNode *instruction) {
  if (instruction->flags & MIR_REORDERED)
    instruction = in_written_order(p->out->arena, instruction);
  const MirNode *child = instruction + 1, *end = mir_end(instruction);
  for (; child != end && is_explicit_definition(child); child = mir_end(child)) {
    if (child != instruction + 1)
      put(p, ", ");
    print_register(p, child, MIR_FLAG_DEF);
  }
  if (child != instruction + 1)
    put(p, " = ");
  put_flags(p, MIR_INSTRUCTION, mir_flags(instruction) & ~MIR_FLAG_BUNDLED);
  put_value(p, instruction);
  for (bool needs_comma = false; child != end && child->kind != MIR_MEMORY;
       child = mir_end(child)) {
    if (needs_comma)
      put(p, ",");
    put(p, " ");
    // LLVM writes a comma after this one, but cannot read it.
    needs_comma = child->kind != MIR_DEACTIVATION_SYMBOL;
    if (child->kind <= MIR_DEBUG_LOCATION)
      print_attribute(p, child);
    else
      mir_print_operand(p, child);
    // LLVM reads past the end of a line that ends with an expression.
    if (child->kind == MIR_EXPRESSION && mir_end(child) == end)
      put(p, ",");
  }
  for (const MirNode *first = child; child != end; child = mir_end(child)) {
    put(p, child == first ? " :: " : ", ");
    print_memory(p, child);
  }
}

static void start_block_attribute(Printer *p, bool *any) {
  put(p, *any ? ", " : " (");
  *any = true;
}

// Returns the first child that is no attribute.
static const MirNode *print_label(Printer *p, const MirNode *block) {
  put_prefixed(p, "  bb.", block);
  const MirNode *child = block + 1;
  if (leading(block, MIR_IR_BLOCK) && !child->flags && is_bare(mir_text(p->tree, child)))
    put_prefixed(p, ".", child++);
  bool any = false;
  for (uint32_t flags = mir_flags(block); flags; flags &= flags - 1) {
    start_block_attribute(p, &any);
    buffer_add(p->out, mir_kinds[MIR_BLOCK].flag_names[__builtin_ctz(flags)]);
  }
  for (; child != mir_end(block) && child->kind != MIR_LIVE_IN && child->kind < MIR_SUCCESSORS;
       child = mir_end(child)) {
    start_block_attribute(p, &any);
    if (child->kind == MIR_IR_BLOCK) {
      print_value(p, child);
    } else if (child->kind == MIR_ALIGNMENT) {
      put_prefixed(p, "align ", child);
    } else if (child->kind == MIR_ADDRESS_TAKEN) {
      put_symbol(p, "ir-block-address-taken %ir-block.", child);
    } else {
      put_name(p, child);
      for (const MirNode *part = child; part != mir_end(child); part++)
        put_prefixed(p, " ", part);
    }
  }
  put(p, any ? "):\n" : ":\n");
  return child;
}

static void put_hex(Printer *p, const char *prefix, uint64_t value, size_t count) {
  put(p, prefix);
  char *digits = buffer_extend(p->out, count);
  for (; count--; value >>= 4)
    digits[count] = "0123456789abcdef"[value & 15];
}

static void print_successors(Printer *p, const MirNode *successors) {
  put(p, "    successors:");
  MIR_FOR (successor, successors) {
    put_prefixed(p, successor == successors + 1 ? " %bb." : ", %bb.", successor);
    if (successor->size > 1) {
      put_hex(p, "(0x", mir_number(p->tree, successor + 1), 8);
      put(p, ")");
    }
  }
  put(p, "\n");
}

static void print_block(Printer *p, const MirNode *block) {
  const MirNode *child = print_label(p, block), *end = mir_end(block), *lists = child;
  if (child != end && child->kind == MIR_SUCCESSORS) {
    print_successors(p, child);
    child = mir_end(child);
  }
  const MirNode *live_ins = child;
  for (; child != end && child->kind == MIR_LIVE_IN; child = mir_end(child)) {
    put_prefixed(p, child == live_ins ? "    liveins: $" : ", $", child);
    if (child->size > 1)
      put_hex(p, ":0x", mir_number(p->tree, child + 1), 16);
  }
  if (child != live_ins)
    put(p, "\n");
  if (child != lists && child != end)
    put(p, "\n");
  for (; child != end; child = mir_end(child)) {
    bool is_bundled = child->flags & MIR_FLAG_BUNDLED;
    bool next_is_bundled = mir_end(child) != end && mir_end(child)->flags & MIR_FLAG_BUNDLED;
    buffer_add(p->out, (Str){"      ", is_bundled ? 6 : 4});
    print_instruction(p, child);
    if (is_bundled != next_is_bundled)
      put(p, is_bundled ? "\n    }" : " {");
    put(p, "\n");
  }
}

void mir_print_body(Printer *p, const MirNode *function) {
  index_registers(p, function);
  bool any = false;
  MIR_FOR (block, function)
    if (block->kind == MIR_BLOCK) {
      put(p, any ? "\n" : "body: |\n");
      any = true;
      print_block(p, block);
    }
}
