// A function's frame: its summary, its stack objects and its entry values.
#include "impl/mir/parser.h"

// A list of variables, when several share a slot, is written without separators.
static void parse_debug_info(Parser *p, const YamlNode *entry, bool is_required) {
  static const char *const keys[] = {"debug-info-variable", "debug-info-expression",
                                     "debug-info-location"};
  static const char *const kinds[] = {"DILocalVariable", "DIExpression", "DILocation"};
  const YamlNode *values[COUNT_OF(keys)];
  size_t given = 0;
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    given += (values[i] = yaml_text_field(p, entry, str_of(keys[i]))) != NULL;
  if (!given && !is_required)
    return;
  if (given < COUNT_OF(keys))
    mir_fail(p, entry->location,
             "debug information needs a variable, an expression and a location");
  size_t done[COUNT_OF(keys)] = {0};
  for (bool more = true; more;) {
    size_t node = add_node(p, MIR_DEBUG_INFO, 0, values[0]->location);
    more = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
      mir_scan(p, values[i]);
      advance(p, done[i] ? done[i] - (size_t)(p->at - p->start) : 0);
      mir_parse_metadata(p, kinds[i]);
      done[i] = (size_t)(p->at - p->start);
      if (*p->at == '!' && !is_required)
        more = true;
      else
        mir_scan_end(p);
    }
    mir_close(p->tree, node);
  }
}

// Adds the field's node unless it is absent or the first choice, and returns its position.
static int parse_choice_field(Parser *p, const YamlNode *entry, MirKind kind,
                              const char *const *choices) {
  const YamlNode *value = yaml_field(p, entry, mir_kinds[kind].name);
  if (!value)
    return 0;
  Str text = yaml_text(p, value);
  for (int i = 0; choices[i]; i++)
    if (str_is(text, choices[i])) {
      if (i)
        add_text(p, kind, text, value->location);
      return i;
    }
  mir_fail(p, value->location, "'%.*s' is no %s for this object", STR_ARG(text),
           mir_kinds[kind].name.data);
}

static MirAtom parse_alloca_name(Parser *p, const YamlNode *entry) {
  const YamlNode *value = yaml_text_field(p, entry, STR("name"));
  if (!value)
    return NO_ATOM;
  Str name = yaml_text(p, value);
  if (ir_named_local(&p->module, p->ir_function, name) != IR_ALLOCA)
    mir_fail(p, value->location, "the IR function has no alloca named '%.*s'", STR_ARG(name));
  return node_at(p, add_text(p, MIR_NAME, name, value->location))->value;
}

static uint32_t parse_callee_saved(Parser *p, const YamlNode *entry) {
  const YamlNode *saved = yaml_text_field(p, entry, STR("callee-saved-register"));
  const YamlNode *restored = yaml_field(p, entry, STR("callee-saved-restored"));
  bool is_restored = !restored || yaml_boolean(p, restored);
  if (!saved)
    return 0;
  add_node(p, MIR_CALLEE_SAVED_REGISTER, mir_physical_field(p, saved), saved->location);
  return is_restored ? 0 : MIR_FLAG_NOT_RESTORED;
}

static void parse_object(Parser *p, const YamlNode *entry, MirKind kind) {
  enum { DEFAULT, SPILL_SLOT, VARIABLE_SIZED };
  static const char *const stack_ids[] = {
      "default", "sgpr-spill", "scalable-vector", "scalable-predicate-vector", "wasm-local",
      "noalloc", NULL};
  bool is_fixed = kind == MIR_FIXED_STACK;
  const char *const types[] = {"default", "spill-slot", is_fixed ? NULL : "variable-sized", NULL};
  uint32_t number = yaml_unsigned(p, yaml_required(p, entry, STR("id")), UINT32_MAX);
  size_t node = add_node(p, kind, number, entry->location);
  if (is_fixed)
    mir_entity_define(p, &p->fixed_stack, number, NO_ATOM, "%fixed-stack.", entry->location);
  else
    mir_entity_define(p, &p->stack, number, parse_alloca_name(p, entry), "%stack.",
                      entry->location);
  int type = parse_choice_field(p, entry, MIR_OBJECT_TYPE, types);
  mir_parse_number_field(p, entry, MIR_OFFSET, INT64_MAX);
  if (type != VARIABLE_SIZED) {
    if (!is_fixed)
      yaml_required(p, entry, STR("size"));
    mir_parse_number_field(p, entry, MIR_SIZE, UINT64_MAX);
  }
  mir_parse_alignment_field(p, entry);
  if (parse_choice_field(p, entry, MIR_STACK_ID, stack_ids))
    mir_listed(p, NAME_STACK_ID, VEC_LAST(&p->tree->nodes).value,
               VEC_LAST(&p->tree->nodes).location);
  uint32_t flags = parse_callee_saved(p, entry);
  if (is_fixed && type != SPILL_SLOT)
    flags |= mir_flag_fields(p, entry, kind, MIR_BIT_NOT_RESTORED);
  node_at(p, node)->flags = flags;
  const YamlNode *local = is_fixed ? NULL : yaml_optional_field(p, entry, STR("local-offset"));
  if (local)
    add_node(p, MIR_LOCAL_OFFSET, yaml_signed(p, local, INT64_MAX), local->location);
  parse_debug_info(p, entry, false);
  yaml_finish(p, entry);
  mir_close(p->tree, node);
}

static void parse_entry_value(Parser *p, const YamlNode *entry) {
  MirAtom name = mir_physical_field(p, yaml_required(p, entry, STR("entry-value-register")));
  if (str_is(atom_text(p, name), "noreg"))
    mir_fail(p, entry->location, "an entry value needs a real register");
  size_t node = add_node(p, MIR_ENTRY_VALUE, name, entry->location);
  parse_debug_info(p, entry, true);
  yaml_finish(p, entry);
  mir_close(p->tree, node);
}

static void parse_object_field(Parser *p, const YamlNode *frame, MirKind kind) {
  const YamlNode *value = yaml_text_field(p, frame, mir_kinds[kind].name);
  if (!value)
    return;
  size_t node = add_node(p, kind, 0, value->location);
  mir_scan(p, value);
  if (!text_starts(p->at, "%stack.") || !mir_parse_stack_reference(p))
    mir_expected(p, "a stack object");
  mir_scan_end(p);
  mir_close(p->tree, node);
}

static void parse_points(Parser *p, const YamlNode *frame, MirKind kind) {
  YAML_FOR (entry, p, yaml_field(p, frame, mir_kinds[kind].name)) {
    uint32_t block = mir_block_field(p, yaml_required(p, entry, STR("point")));
    size_t node = add_node(p, kind, block, entry->location);
    mir_parse_physical_list(p, yaml_field(p, entry, STR("registers")));
    yaml_finish(p, entry);
    mir_close(p->tree, node);
  }
}

static void parse_summary(Parser *p, const YamlNode *frame, Location location) {
  size_t node = add_node(p, MIR_FRAME, 0, frame ? frame->location : location);
  node_at(p, node)->flags = mir_flag_fields(p, frame, MIR_FRAME, MIR_FRAME_FLAG_COUNT);
  mir_parse_number_field(p, frame, MIR_STACK_SIZE, UINT64_MAX);
  mir_parse_number_field(p, frame, MIR_OFFSET_ADJUSTMENT, INT32_MAX);
  mir_parse_number_field(p, frame, MIR_MAX_ALIGNMENT, UINT32_MAX);
  const MirNode *last = &VEC_LAST(&p->tree->nodes);
  if (last->kind == MIR_MAX_ALIGNMENT && __builtin_popcountll(mir_number(p->tree, last)) != 1)
    mir_fail(p, last->location, "an alignment must be 0 or a power of two");
  parse_object_field(p, frame, MIR_STACK_PROTECTOR);
  parse_object_field(p, frame, MIR_FUNCTION_CONTEXT);
  const YamlNode *call_frame = yaml_field(p, frame, mir_kinds[MIR_MAX_CALL_FRAME_SIZE].name);
  uint64_t size = yaml_unsigned(p, call_frame, UINT32_MAX);
  if (call_frame && size != UINT32_MAX)
    add_node(p, MIR_MAX_CALL_FRAME_SIZE, size, call_frame->location);
  mir_parse_number_field(p, frame, MIR_CV_BYTES, UINT32_MAX);
  mir_parse_number_field(p, frame, MIR_LOCAL_FRAME_SIZE, UINT32_MAX);
  parse_points(p, frame, MIR_SAVE_POINT);
  parse_points(p, frame, MIR_RESTORE_POINT);
  yaml_finish(p, frame);
  mir_close(p->tree, node);
}

void mir_parse_frame(Parser *p, const YamlNode *function) {
  // The summary comes first in the tree, but refers to the objects.
  size_t first = node_count(p);
  YAML_FOR (entry, p, yaml_field(p, function, STR("fixedStack")))
    parse_object(p, entry, MIR_FIXED_STACK);
  YAML_FOR (entry, p, yaml_field(p, function, STR("stack")))
    parse_object(p, entry, MIR_STACK);
  mir_hold_nodes(p, first);
  parse_summary(p, yaml_field(p, function, STR("frameInfo")), function->location);
  mir_restore_nodes(p);
  YAML_FOR (entry, p, yaml_field(p, function, STR("entry_values")))
    parse_entry_value(p, entry);
}
