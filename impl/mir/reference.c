// References to stack objects, symbols, and the globals, blocks and values of the IR.
#include "impl/mir/parser.h"

bool mir_parse_stack_reference(Parser *p) {
  Location location = here(p);
  bool is_fixed = take_numbered(p, "%fixed-stack.");
  if (!is_fixed && !take_numbered(p, "%stack."))
    return false;
  uint32_t number = mir_digits(p, UINT32_MAX);
  const Entity *object = mir_entity_find(p, is_fixed ? &p->fixed_stack : &p->stack, number);
  if (!object)
    mir_fail(p, location, "%%%sstack.%u is not defined", is_fixed ? "fixed-" : "", number);
  MirAtom name = is_fixed ? NO_ATOM : mir_name_suffix(p);
  advance(p, 0);
  if (name != NO_ATOM && name != object->value)
    mir_fail(p, location, "%%stack.%u is not named '%.*s'", number, STR_ARG(atom_text(p, name)));
  add_node(p, is_fixed ? MIR_FIXED_STACK_OBJECT : MIR_STACK_OBJECT, number, location);
  return true;
}

typedef struct IrName {
  Str text;
  bool is_numbered;
  uint32_t slot;
  size_t node;
  Location location;
} IrName;

static IrName parse_ir_name(Parser *p, MirKind kind, const char *prefix, const char *what) {
  IrName name = {.location = here(p)};
  if (!text_starts(p->at, prefix))
    mir_expected(p, what);
  p->at += strlen(prefix);
  name.is_numbered = char_is(*p->at, CHAR_DIGIT);
  if (name.is_numbered) {
    name.slot = mir_unsigned(p, UINT32_MAX);
    p->text.count = 0;
    buffer_add_uint(&p->text, name.slot);
  }
  name.text = name.is_numbered ? buffer_str(&p->text) : mir_name(p);
  name.node = add_text(p, kind, name.text, name.location);
  node_at(p, name.node)->flags = name.is_numbered ? MIR_FLAG_NUMBERED : 0;
  return name;
}

size_t mir_parse_global(Parser *p, MirKind kind, IrGlobal **global) {
  IrName name = parse_ir_name(p, kind, "@", "a global, such as @main");
  IrGlobal *found = name.is_numbered ? int_map_get(&p->module.slots, name.slot)
                                     : map_get(&p->module.names, name.text);
  if (!found)
    mir_fail(p, name.location, "the IR has no global @%.*s", STR_ARG(name.text));
  if (global)
    *global = found;
  return name.node;
}

static IrLocal find_local(Parser *p, IrGlobal *function, const IrName *name) {
  return name->is_numbered ? ir_numbered_local(&p->module, function, name->slot)
                           : ir_named_local(&p->module, function, name->text);
}

void mir_parse_ir_block(Parser *p, MirKind kind, IrGlobal *function) {
  IrName name = parse_ir_name(p, kind, "%ir-block.", "an IR block, such as %ir-block.entry");
  if (find_local(p, function, &name) != IR_BLOCK)
    mir_fail(p, name.location, "the IR function has no block %%%.*s", STR_ARG(name.text));
}

void mir_parse_ir_value(Parser *p) {
  IrName name = parse_ir_name(p, MIR_IR_VALUE, "%ir.", "an address, such as %ir.p or %stack.0");
  IrLocal local = find_local(p, p->ir_function, &name);
  if (!local)
    mir_fail(p, name.location, "the IR function has no value %%%.*s", STR_ARG(name.text));
  if (local == IR_BLOCK || local == IR_NON_POINTER)
    mir_fail(p, name.location, "the IR's %%%.*s is no pointer", STR_ARG(name.text));
}

size_t mir_parse_external_symbol(Parser *p) {
  Location location = here(p);
  p->at++;
  return add_text(p, MIR_EXTERNAL_SYMBOL, mir_name(p), location);
}

MirAtom mir_mc_symbol(Parser *p) {
  static const char opening[] = "<mcsymbol ";
  if (!text_starts(p->at, opening))
    mir_expected(p, "a symbol, such as <mcsymbol .Ltmp0>");
  p->at += strlen(opening);
  MirAtom name = mir_intern(p, mir_name(p));
  if (*p->at == '>' && p->at[-1] == ' ' && atom_text(p, name).length)
    p->at--;
  mir_expect(p, '>');
  return name;
}

int64_t mir_parse_offset(Parser *p) {
  Location location = here(p);
  // Without a space, a minus sign belongs to the number.
  bool is_negative = *p->at == '-' && !char_is(p->at[1], CHAR_DIGIT);
  if (*p->at != '+' && !is_negative)
    return 0;
  advance(p, 1);
  uint64_t offset = mir_signed(p, 64);
  offset = is_negative ? -offset : offset;
  add_nonzero(p, MIR_OFFSET, offset, location);
  return (int64_t)offset;
}
