// Prints a file's YAML documents. Entries of lists are flow mappings, one to a line.
#include <ctype.h>

#include "impl/mir/printer.h"

static bool is_plain(Str text) {
  for (size_t i = 0; i < text.length; i++) {
    char c = text.data[i];
    if (!isalnum((unsigned char)c) && c != '_' && !(i && (c == '.' || c == '-')))
      return str_is(text, "<none>");
  }
  return text.length;
}

// The length of a character that YAML would refuse or take for a line break, or 0.
static size_t unprintable_length(Str text, unsigned *code) {
  const unsigned char *at = (const unsigned char *)text.data;
  size_t length = at[0] < 0x80 ? 1 : at[0] < 0xe0 ? 2 : 3;
  if (length > text.length || at[0] >= 0xf0 || (at[0] >= 0x80 && at[0] < 0xc0))
    return 0;
  *code = length == 1 ? at[0] : at[0] & (length == 2 ? 0x1f : 0x0f);
  for (size_t i = 1; i < length; i++)
    *code = *code << 6 | (at[i] & 0x3f);
  bool is_control = *code < ' ' || (*code >= 0x7f && *code < 0xa0);
  return is_control || *code == 0x2028 || *code == 0x2029 || *code == 0xfeff || *code >= 0xfffe
             ? length
             : 0;
}

static void put_scalar(Printer *p, Str text) {
  if (is_plain(text)) {
    buffer_add(p->out, text);
    return;
  }
  unsigned code;
  char quote = '\'';
  for (size_t i = 0; i < text.length; i++)
    quote = unprintable_length(str_from(text, i), &code) ? '"' : quote;
  buffer_add_char(p->out, quote);
  for (size_t i = 0; i < text.length; i++) {
    char c = text.data[i];
    size_t length = quote == '"' ? unprintable_length(str_from(text, i), &code) : 0;
    if (length) {
      buffer_format(p->out, "\\u%04x", code);
      i += length - 1;
      continue;
    }
    if (c == quote || (c == '\\' && quote == '"'))
      buffer_add_char(p->out, quote == '"' ? '\\' : quote);
    buffer_add_char(p->out, c);
  }
  buffer_add_char(p->out, quote);
}

// A YAML string with what `print` writes for each of the nodes.
static void put_embedded(Printer *p, void (*print)(Printer *, const MirNode *),
                         const MirNode *node) {
  Buffer *out = p->out;
  p->scalar.count = 0;
  p->out = &p->scalar;
  print(p, node);
  p->out = out;
  put_scalar(p, buffer_str(&p->scalar));
}

static void print_register_name(Printer *p, const MirNode *node) {
  put(p, "$");
  put_value(p, node);
}

static void print_block_number(Printer *p, const MirNode *node) {
  put(p, "%bb.");
  put_value(p, node);
}

// `KEY: VALUE` for a node whose kind names the key.
static void put_field(Printer *p, const char *before, const MirNode *node) {
  put(p, before);
  put_name(p, node);
  put(p, ": ");
  if (node->kind == MIR_CALLEE_SAVED_REGISTER)
    put_embedded(p, print_register_name, node);
  else if (node->kind >= MIR_NO_PHIS && node->kind <= MIR_HAS_FAKE_USES)
    put(p, node->value ? "true" : "false");
  else if (mir_kinds[node->kind].value == MIR_VALUE_NONE)
    put_embedded(p, mir_print_operand, node + 1);
  else if (mir_kinds[node->kind].value == MIR_VALUE_TEXT)
    put_scalar(p, mir_text(p->tree, node));
  else
    put_value(p, node);
}

static void put_flag_fields(Printer *p, const char *before, MirKind kind, uint32_t flags) {
  for (; flags; flags &= flags - 1) {
    put(p, before);
    buffer_add(p->out, mir_kinds[kind].flag_names[__builtin_ctz(flags)]);
    put(p, ": true");
  }
}

static void put_number(Printer *p, const char *before, const MirNode *node) {
  put(p, before);
  if (node)
    put_value(p, node);
  else
    put(p, "0");
}

// `[ ... ]` with the children of one kind.
static void put_list(Printer *p, const char *before, const MirNode *parent, MirKind kind,
                     void (*print)(Printer *, const MirNode *)) {
  put(p, before);
  put(p, "[");
  const char *separator = " ";
  MIR_FOR (child, parent)
    if (child->kind == kind) {
      put(p, separator);
      separator = ", ";
      print(p, child);
    }
  put(p, " ]");
}

static void print_quoted_operand(Printer *p, const MirNode *node) {
  put_embedded(p, mir_print_operand, node);
}

static void print_text(Printer *p, const MirNode *node) {
  put_scalar(p, mir_text(p->tree, node));
}

static void print_register(Printer *p, const MirNode *reg) {
  put_number(p, "id: ", reg);
  put(p, ", class: ");
  if (reg->size > 1 && (reg[1].kind == MIR_CLASS || reg[1].kind == MIR_BANK))
    print_text(p, reg + 1);
  else
    put(p, "_");
  const MirNode *preferred = mir_child(reg, MIR_PREFERRED_REGISTER);
  if (preferred)
    put_field(p, ", ", preferred);
  if (mir_child(reg, MIR_REGISTER_FLAG))
    put_list(p, ", flags: ", reg, MIR_REGISTER_FLAG, print_text);
}

static void print_live_in(Printer *p, const MirNode *live_in) {
  put(p, "reg: ");
  put_embedded(p, print_register_name, live_in);
  if (live_in->size > 1) {
    put(p, ", virtual-reg: ");
    print_quoted_operand(p, live_in + 1);
  }
}

static void print_debug_info(Printer *p, const MirNode *object) {
  static const char *const keys[] = {", debug-info-variable: '", ", debug-info-expression: '",
                                     ", debug-info-location: '"};
  for (size_t i = 0; i < COUNT_OF(keys) && mir_child(object, MIR_DEBUG_INFO); i++) {
    put(p, keys[i]);
    MIR_FOR (info, object) {
      if (info->kind != MIR_DEBUG_INFO)
        continue;
      const MirNode *part = info + 1;
      for (size_t skipped = 0; skipped < i; skipped++)
        part = mir_end(part);
      mir_print_operand(p, part);
    }
    put(p, "'");
  }
}

static void print_object(Printer *p, const MirNode *object) {
  put_number(p, "id: ", object);
  bool needs_size = object->kind == MIR_STACK;
  MIR_FOR (field, object) {
    if (field->kind != MIR_DEBUG_INFO)
      put_field(p, ", ", field);
    if (field->kind == MIR_SIZE ||
        (field->kind == MIR_OBJECT_TYPE && str_is(mir_text(p->tree, field), "variable-sized")))
      needs_size = false;
  }
  if (needs_size)
    put(p, ", size: 0");
  put_flag_fields(p, ", ", object->kind, mir_flags(object) & ~MIR_FLAG_NOT_RESTORED);
  if (object->flags & MIR_FLAG_NOT_RESTORED)
    put(p, ", callee-saved-restored: false");
  print_debug_info(p, object);
}

static void print_entry_value(Printer *p, const MirNode *entry) {
  put(p, "entry-value-register: ");
  put_embedded(p, print_register_name, entry);
  print_debug_info(p, entry);
}

static void print_argument(Printer *p, const MirNode *argument) {
  put_number(p, "{ arg: ", argument);
  put(p, ", reg: ");
  print_quoted_operand(p, argument + 1);
  put(p, " }");
}

static void print_call(Printer *p, const MirNode *call) {
  put_number(p, "bb: ", call);
  put_number(p, ", offset: ", mir_child(call, MIR_OFFSET));
  if (mir_child(call, MIR_ARGUMENT))
    put_list(p, ", fwdArgRegs: ", call, MIR_ARGUMENT, print_argument);
  if (mir_child(call, MIR_CALLEE_TYPE_ID))
    put_list(p, ", calleeTypeIds: ", call, MIR_CALLEE_TYPE_ID, put_value);
  if (call->kind == MIR_CALLED_GLOBAL) {
    put(p, ", callee: ");
    print_text(p, mir_child(call, MIR_GLOBAL));
    put_number(p, ", flags: ", mir_child(call, MIR_NUMBER));
  }
}

static void print_substitution(Printer *p, const MirNode *substitution) {
  static const char *const keys[] = {
      "srcinst: ", ", srcop: ", ", dstinst: ", ", dstop: ", ", subreg: "};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    put_number(p, keys[i], substitution + 1 + i);
}

static void print_constant(Printer *p, const MirNode *constant) {
  put_number(p, "id: ", constant);
  put(p, ", value: ");
  print_text(p, constant + 1);
  if (constant->size > 2)
    put_field(p, ", ", constant + 2);
  put_flag_fields(p, ", ", MIR_CONSTANT, mir_flags(constant));
}

static void print_point(Printer *p, const MirNode *point) {
  put(p, "point: ");
  put_embedded(p, print_block_number, point);
  if (point->size > 1)
    put_list(p, ", registers: ", point, MIR_PHYSICAL, print_quoted_operand);
}

static void print_jump_table_entry(Printer *p, const MirNode *entry) {
  put_number(p, "id: ", entry);
  put_list(p, ", blocks: ", entry, MIR_BLOCK_REFERENCE, print_quoted_operand);
}

// The children of one kind, if any, under `key`, which starts with a newline and its indentation.
static void put_entries(Printer *p, const char *key, const MirNode *parent, MirKind kind,
                        void (*print)(Printer *, const MirNode *)) {
  bool any = false;
  MIR_FOR (entry, parent) {
    if (entry->kind != kind)
      continue;
    if (!any)
      put(p, key);
    any = true;
    put(p, key[1] == ' ' ? "\n    - { " : "\n  - { ");
    print(p, entry);
    put(p, " }");
  }
}

int mir_compare_locations(const void *a, const void *b) {
  Location left = (*(const MirNode *const *)a)->location;
  Location right = (*(const MirNode *const *)b)->location;
  return (left > right) - (left < right);
}

// In the order written. A preferred register may be mentioned before its own entry, and LLVM
// numbers registers by first mention.
static void print_registers(Printer *p, const MirNode *function) {
  p->registers.count = 0;
  bool is_sorted = true;
  MIR_FOR (reg, function)
    if (reg->kind == MIR_REGISTER && !(reg->flags & MIR_IMPLIED)) {
      is_sorted &= !p->registers.count || VEC_LAST(&p->registers)->location <= reg->location;
      VEC_PUSH(p->out->arena, &p->registers, reg);
    }
  if (!is_sorted)
    VEC_SORT(&p->registers, mir_compare_locations);
  VEC_FOR (reg, &p->registers) {
    put(p, reg == p->registers.items ? "\nregisters:\n  - { " : "\n  - { ");
    print_register(p, *reg);
    put(p, " }");
  }
}

static void print_frame(Printer *p, const MirNode *frame) {
  if (frame->size == 1 && !frame->flags)
    return;
  put(p, "\nframeInfo:");
  put_flag_fields(p, "\n  ", MIR_FRAME, mir_flags(frame));
  MIR_FOR (field, frame)
    if (field->kind < MIR_SAVE_POINT)
      put_field(p, "\n  ", field);
  put_entries(p, "\n  savePoint:", frame, MIR_SAVE_POINT, print_point);
  put_entries(p, "\n  restorePoint:", frame, MIR_RESTORE_POINT, print_point);
}

// In block style, the one that can show an empty value anywhere.
static void print_yaml(Printer *p, const MirNode *value, size_t indent) {
  if (value->kind == MIR_YAML_SCALAR && !(value->flags & MIR_IMPLIED)) {
    put(p, " ");
    print_text(p, value);
  } else if (value->kind != MIR_YAML_SCALAR && value->size == 1) {
    put(p, value->kind == MIR_YAML_MAPPING ? " {}" : " []");
  }
  MIR_FOR (child, value) {
    put(p, "\n");
    buffer_fill(p->out, ' ', indent);
    if (child->kind == MIR_YAML_KEY)
      print_text(p, child);
    put(p, child->kind == MIR_YAML_KEY ? ":" : "-");
    print_yaml(p, child + (child->kind == MIR_YAML_KEY), indent + 2);
  }
}

// The fields that are no lists of mappings.
static void print_other_field(Printer *p, const MirNode *field, const MirNode *previous) {
  if (field->kind == MIR_CALLEE_SAVED_REGISTERS) {
    put_list(p, "\ncalleeSavedRegisters: ", field, MIR_PHYSICAL, print_quoted_operand);
  } else if (field->kind == MIR_FRAME) {
    print_frame(p, field);
  } else if (field->kind == MIR_FUNCTION_INFO) {
    put(p, "\nmachineFunctionInfo:");
    print_yaml(p, field + 1, 2);
  } else if (field->kind == MIR_JUMP_TABLE) {
    put(p, "\njumpTable:\n  kind: ");
    put_value(p, field);
    put_entries(p, "\n  entries:", field, MIR_JUMP_TABLE_ENTRY, print_jump_table_entry);
  } else if (field->kind == MIR_MACHINE_METADATA) {
    put(p, previous->kind == field->kind ? "\n  - " : "\nmachineMetadataNodes:\n  - ");
    put_embedded(p, mir_print_machine_metadata, field);
  }
}

static void print_function(Printer *p, const MirNode *function) {
  static const struct {
    const char *key;
    void (*print)(Printer *, const MirNode *);
  } lists[MIR_KIND_COUNT] = {
      [MIR_LIVE_IN] = {"\nliveins:", print_live_in},
      [MIR_FIXED_STACK] = {"\nfixedStack:", print_object},
      [MIR_STACK] = {"\nstack:", print_object},
      [MIR_ENTRY_VALUE] = {"\nentry_values:", print_entry_value},
      [MIR_CALL_SITE] = {"\ncallSites:", print_call},
      [MIR_SUBSTITUTION] = {"\ndebugValueSubstitutions:", print_substitution},
      [MIR_CONSTANT] = {"\nconstants:", print_constant},
      [MIR_CALLED_GLOBAL] = {"\ncalledGlobals:", print_call},
  };
  put(p, "---\nname: ");
  print_text(p, function);
  put_flag_fields(p, "\n", MIR_FUNCTION, mir_flags(function));
  const MirNode *field = function + 1, *previous = function;
  for (; field->kind <= MIR_HAS_FAKE_USES; field++)
    put_field(p, "\n", field);
  print_registers(p, function);
  for (; field != mir_end(function) && field->kind < MIR_REGISTER; field = mir_end(field)) {
    if (!lists[field->kind].key)
      print_other_field(p, field, previous);
    else if (previous->kind != field->kind)
      put_entries(p, lists[field->kind].key, function, field->kind, lists[field->kind].print);
    previous = field;
  }
  put(p, "\n");
  mir_print_body(p, function);
  put(p, "...\n");
}

void mir_print(const MirTree *tree, Buffer *out) {
  Printer printer = {.tree = tree, .out = out, .scalar.arena = out->arena};
  MIR_FOR (document, tree->nodes.items) {
    if (document->kind == MIR_FUNCTION) {
      print_function(&printer, document);
      continue;
    }
    put(&printer, "--- |\n");
    put_value(&printer, document);
    put(&printer, "...\n");
  }
}
