// What names mean: MIR's keywords, the target's vocabulary, and a function's numbered things.
#include <stdlib.h>

#include "impl/mir/parser.h"

static const struct {
  const char *line, *noun;
} name_kinds[] = {
    [NAME_BANK] = {"bank", "register bank"},
    [NAME_CLASS] = {"class", "register class or bank"},
    [NAME_CUSTOM_PSEUDO] = {"custom-pseudo", "custom pseudo value"},
    [NAME_DIRECT_FLAG] = {"direct-flag", "target flag"},
    [NAME_BITMASK_FLAG] = {"bitmask-flag", "target flag that combines with others"},
    [NAME_DWARF] = {"dwarf", "DWARF operation or encoding"},
    [NAME_FUNCTION_INFO] = {"function-info", "function information"},
    [NAME_INTRINSIC] = {"intrinsic", "intrinsic"},
    [NAME_MASK] = {"mask", "register mask"},
    [NAME_MEMORY_FLAG] = {"memory-flag", "memory operand flag"},
    [NAME_OPCODE] = {"opcode", "opcode"},
    [NAME_POINTER] = {"pointer", "address space"},
    [NAME_REGISTER] = {"register", "register"},
    [NAME_REGISTER_FLAG] = {"register-flag", "virtual register flag"},
    [NAME_STACK_ID] = {"stack-id", "stack id"},
    [NAME_SUBREGISTER] = {"subregister", "sub-register index"},
    [NAME_TARGET_INDEX] = {"target-index", "target index"},
};

// Kinds whose name is also the word that starts them.
static const MirKind keyword_kinds[] = {
    MIR_PRE_SYMBOL,     MIR_POST_SYMBOL,     MIR_HEAP_ALLOC_MARKER,   MIR_PC_SECTIONS,
    MIR_MMRA,           MIR_CFI_TYPE,        MIR_DEACTIVATION_SYMBOL, MIR_INSTRUCTION_NUMBER,
    MIR_DEBUG_LOCATION, MIR_TARGET_INDEX,    MIR_BLOCK_ADDRESS,       MIR_INTRINSIC,
    MIR_INT_PREDICATE,  MIR_FLOAT_PREDICATE, MIR_SHUFFLE_MASK,        MIR_INSTRUCTION_REFERENCE,
    MIR_CUSTOM_MASK,    MIR_LIVE_OUT,        MIR_LANE_MASK,
};

static uint32_t flag_named(MirKind kind, Str name) {
  for (unsigned bit = 0; bit < mir_kinds[kind].flag_count; bit++)
    if (str_equal(mir_kinds[kind].flag_names[bit], name))
      return 1U << bit;
  return 0;
}

static Word classify(Str text) {
  Word word = {0};
  if (!text.length || !char_is(text.data[0], CHAR_LETTER))
    return word;
  word.register_flags = str_is(text, "implicit-def") ? MIR_FLAG_IMPLICIT | MIR_FLAG_DEF
                                                     : flag_named(MIR_PHYSICAL, text);
  word.instruction_flags = flag_named(MIR_INSTRUCTION, text) & ~MIR_FLAG_BUNDLED;
  word.memory_flags = flag_named(MIR_MEMORY, text);
  for (size_t i = 0; i < COUNT_OF(keyword_kinds); i++)
    if (str_equal(mir_kinds[keyword_kinds[i]].name, text))
      word.keyword = keyword_kinds[i];
  return word;
}

MirAtom mir_intern(Parser *p, Str text) {
  MirAtom atom = mir_atom(p->tree, text);
  if (atom == p->words.count) {
    p->tree->texts.items[atom].data = str_copy(p->arena, text);
    VEC_PUSH(p->arena, &p->words, classify(text));
  }
  return atom;
}

bool mir_is_listed(Parser *p, NameKind kind, MirAtom name) {
  Word *word = &p->words.items[name];
  uint32_t bit = 1U << kind;
  if (!(word->looked_up & bit)) {
    Str fields = STR("");
    word->looked_up |= bit;
    if (!p->vocabulary ||
        mir_vocabulary_find(p->vocabulary, name_kinds[kind].line, atom_text(p, name), &fields))
      word->listed |= bit;
    if (kind == NAME_CLASS)
      word->is_unallocatable = mir_vocabulary_field(fields, "unallocatable", NULL);
  }
  return word->listed & bit;
}

MirAtom mir_listed(Parser *p, NameKind kind, MirAtom name, Location location) {
  if (mir_is_listed(p, kind, name))
    return name;
  mir_fail(p, location, "%.*s has no %s named '%.*s'", STR_ARG(p->vocabulary->triple),
           name_kinds[kind].noun, STR_ARG(atom_text(p, name)));
}

Str mir_listed_fields(Parser *p, NameKind kind, Str name) {
  Str fields = STR("");
  if (p->vocabulary)
    mir_vocabulary_find(p->vocabulary, name_kinds[kind].line, name, &fields);
  return fields;
}

uint64_t mir_field_number(Str digits) {
  uint64_t value = 0;
  for (size_t i = 0; i < digits.length && char_is(digits.data[i], CHAR_DIGIT); i++)
    value = value * 10 + (unsigned)(digits.data[i] - '0');
  return value;
}

static Indices register_list(Parser *p, Str fields, const char *key) {
  Indices atoms = {0};
  Str list = {0};
  for (mir_vocabulary_field(fields, key, &list); list.length;)
    VEC_PUSH(p->arena, &atoms, mir_intern(p, str_cut(&list, ',')));
  return atoms;
}

static Indices number_list(Parser *p, Str fields, const char *key) {
  Indices numbers = {0};
  Str list = {0};
  for (mir_vocabulary_field(fields, key, &list); list.length;)
    for (Str group = str_cut(&list, ','); group.length;)
      VEC_PUSH(p->arena, &numbers, mir_field_number(str_cut(&group, ':')));
  return numbers;
}

const Opcode *mir_opcode(Parser *p, MirAtom name, Location location) {
  if (p->words.items[name].opcode)
    return p->words.items[name].opcode;
  Str text = atom_text(p, mir_listed(p, NAME_OPCODE, name, location));
  Str fields = mir_listed_fields(p, NAME_OPCODE, text);
  Opcode *opcode = ARENA_NEW(p->arena, Opcode);
  opcode->call = !p->vocabulary || mir_vocabulary_field(fields, "call", NULL);
  opcode->mnemonic = !p->vocabulary || mir_vocabulary_field(fields, "mnemonic", NULL);
  opcode->variadic = mir_vocabulary_field(fields, "variadic", NULL);
  opcode->debug = mir_vocabulary_field(fields, "debug", NULL);
  opcode->inline_asm = mir_vocabulary_field(fields, "inline-asm", NULL);
  opcode->phi = str_is(text, "PHI") || str_is(text, "G_PHI");
  opcode->fake_use = str_is(text, "FAKE_USE");
  opcode->defs = register_list(p, fields, "defs");
  opcode->uses = register_list(p, fields, "uses");
  opcode->ties = number_list(p, fields, "ties");
  opcode->early_clobbers = number_list(p, fields, "early-clobber");
  p->words.items[name].opcode = opcode;
  return opcode;
}

Entity *mir_entity_find(const Parser *p, const EntityTable *table, uint32_t number) {
  if (number < table->dense.count && table->dense.items[number].function == p->function_count)
    return &table->dense.items[number];
  Entity *entity = table->sparse.entries.count ? int_map_get(&table->sparse, number) : NULL;
  return entity && entity->function == p->function_count ? entity : NULL;
}

void mir_entity_define(Parser *p, EntityTable *table, uint32_t number, uint32_t value,
                       const char *prefix, Location location) {
  if (mir_entity_find(p, table, number))
    mir_fail(p, location, "%s%u is defined twice", prefix, number);
  Entity entity = {p->function_count, value};
  // The bound keeps the array in proportion to the input.
  if (number < p->source->text.length / 16) {
    while (table->dense.count <= number)
      VEC_PUSH(p->arena, &table->dense, (Entity){0});
    table->dense.items[number] = entity;
  } else {
    Entity *copy = arena_copy(p->arena, &entity, sizeof entity);
    int_map_entry(p->arena, &table->sparse, number)->value = copy;
  }
}

void mir_hold_nodes(Parser *p, size_t first) {
  for (size_t i = first; i < node_count(p); i++)
    VEC_PUSH(p->arena, &p->spare_nodes, *node_at(p, i));
  p->tree->nodes.count = first;
}

void mir_restore_nodes(Parser *p) {
  VEC_FOR (node, &p->spare_nodes)
    VEC_PUSH(p->arena, &p->tree->nodes, *node);
  p->spare_nodes.count = 0;
}

static int compare_leaves(const void *a, const void *b, void *tree) {
  return str_compare(mir_text(tree, a), mir_text(tree, b));
}

void mir_sort_leaves(Parser *p, size_t first) {
  size_t count = node_count(p) - first, kept = 1;
  if (count < 2)
    return;
  MirNode *leaves = node_at(p, first);
  qsort_r(leaves, count, sizeof *leaves, compare_leaves, p->tree);
  for (size_t i = 1; i < count; i++)
    if (leaves[i].value != leaves[kept - 1].value)
      leaves[kept++] = leaves[i];
  p->tree->nodes.count = first + kept;
}
