// Memory operands: `(volatile load (s32) from %ir.p + 4, align 2, !tbaa !3)`.
#include "impl/mir/parser.h"

static uint32_t parse_flags(Parser *p) {
  size_t first = node_count(p);
  uint32_t flags = 0;
  while (!(flags & (MIR_FLAG_LOAD | MIR_FLAG_STORE))) {
    Location location = here(p);
    if (*p->at == '"') {
      MirAtom name = mir_listed(p, NAME_MEMORY_FLAG, mir_intern(p, mir_string(p)), location);
      size_t count = node_count(p);
      add_node(p, MIR_TARGET_FLAG, name, location);
      mir_sort_leaves(p, first);
      if (node_count(p) == count)
        mir_fail(p, location, "this flag is given twice");
      if (count - first == MIR_NESTING_LIMIT)
        mir_fail(p, location, "no target has this many memory operand flags");
      continue;
    }
    MirAtom word = peek_word(p);
    uint32_t flag = word == NO_ATOM ? 0 : p->words.items[word].memory_flags;
    if (!flag)
      mir_expected(p, "load or store");
    if (flags & flag)
      mir_fail(p, location, "this flag is given twice");
    flags |= flag;
    take_atom(p, word);
  }
  return flags & MIR_FLAG_LOAD && take_word(p, "store") ? flags | MIR_FLAG_STORE : flags;
}

static void parse_atomicity(Parser *p) {
  static const char *const orderings[] = {"unordered", "monotonic", "acquire", "release",
                                          "acq_rel",   "seq_cst",   NULL};
  Location location = here(p);
  if (take_word(p, "syncscope")) {
    mir_expect(p, '(');
    Str scope = mir_string(p);
    if (scope.length)
      add_text(p, MIR_SYNC_SCOPE, scope, location);
    mir_expect(p, ')');
  }
  for (int i = 0, choice; i < 2 && (choice = mir_take_choice(p, orderings)) >= 0; i++)
    add_text(p, MIR_ORDERING, str_of(orderings[choice]), location);
}

// Also gives the alignment that the size implies, or 0 if that is not known.
static MirAtom read_size(Parser *p, uint64_t *alignment) {
  uint64_t bits = 8;
  MirAtom type;
  if (take(p, '(')) {
    type = mir_type(p, &bits);
    mir_expect(p, ')');
  } else if (char_is(*p->at, CHAR_DIGIT)) {
    bits = 8 * mir_unsigned(p, UINT32_MAX / 8);
    type = mir_intern(p, str_of(str_format(p->arena, "s%u", (unsigned)bits)));
  } else if (at_word(p, "unknown-size")) {
    type = mir_identifier(p, "a size");
  } else {
    mir_expected(p, "a size: (TYPE), a number of bytes, or unknown-size");
  }
  for (*alignment = bits != 0; *alignment * 8 < bits;)
    *alignment *= 2;
  return type;
}

static void parse_call_entry(Parser *p, Location location) {
  size_t node = add_node(p, MIR_CALL_ENTRY, 0, location);
  if (*p->at == '&')
    mir_parse_external_symbol(p);
  else
    mir_parse_global(p, MIR_GLOBAL, NULL);
  mir_close(p->tree, node);
}

static void parse_quoted_constant(Parser *p) {
  Str text = {p->at + 1, strcspn(p->at + 1, "`\r\n")};
  if (text.data[text.length] != '`')
    mir_fail(p, here(p), "this constant is not closed on its line");
  add_text(p, MIR_IR_CONSTANT, text, here(p));
  advance(p, text.length + 2);
}

static void parse_pointer(Parser *p) {
  static const char *const pseudo_values[] = {"stack", "got", "jump-table", "constant-pool", NULL};
  Location location = here(p);
  int pseudo = mir_take_choice(p, pseudo_values);
  if (pseudo >= 0)
    add_text(p, MIR_PSEUDO, str_of(pseudo_values[pseudo]), location);
  else if (take_word(p, "call-entry"))
    parse_call_entry(p, location);
  else if (take_word(p, "custom"))
    add_node(p, MIR_CUSTOM_PSEUDO,
             mir_listed(p, NAME_CUSTOM_PSEUDO, mir_intern(p, mir_string(p)), location), location);
  else if (*p->at == '@')
    mir_parse_global(p, MIR_GLOBAL, NULL);
  else if (*p->at == '`')
    parse_quoted_constant(p);
  else if (!take_word(p, "unknown-address") && !mir_parse_stack_reference(p))
    mir_parse_ir_value(p);
}

// Returns the offset.
static int64_t parse_address(Parser *p, uint32_t flags) {
  if (!char_is(*p->at, CHAR_LETTER))
    return 0;
  const char *preposition = mir_memory_preposition(flags);
  if (!take_word(p, preposition))
    mir_expected(p, str_format(p->arena, "'%s'", preposition));
  parse_pointer(p);
  return mir_parse_offset(p);
}

// They come in any order, and the last of a kind counts.
static void parse_attributes(Parser *p, int64_t offset, uint64_t alignment) {
  enum { METADATA_COUNT = MIR_RANGE - MIR_TBAA + 1 };
  static const char *const metadata_names[METADATA_COUNT + 1] = {
      "!tbaa", "!alias.scope", "!noalias", "!noalias.addrspace", "!range"};
  uint32_t metadata[METADATA_COUNT], given = 0, address_space = 0, alignment_flags = MIR_IMPLIED;
  bool has_address_space = false;
  Location location = here(p);
  while (take(p, ',')) {
    Location attribute = here(p);
    int choice;
    bool is_base = take_word(p, "basealign");
    if (is_base || take_word(p, "align")) {
      alignment = mir_alignment(p);
      alignment_flags = 0;
      if (!is_base && (uint64_t)offset % alignment)
        mir_fail(p, attribute, "the offset is less aligned than this; use basealign");
    } else if (take_word(p, "addrspace")) {
      address_space = mir_unsigned(p, UINT32_MAX);
      has_address_space = true;
    } else if ((choice = mir_take_choice(p, metadata_names)) >= 0) {
      metadata[choice] = mir_metadata_number(p, NULL);
      given |= 1U << choice;
    } else {
      mir_expected(p, "align, basealign, addrspace, or metadata such as !tbaa");
    }
  }
  if (alignment)
    node_at(p, add_node(p, MIR_ALIGNMENT, alignment, location))->flags = alignment_flags;
  if (has_address_space)
    add_node(p, MIR_ADDRESS_SPACE, address_space, location);
  for (int i = 0; i < METADATA_COUNT; i++)
    if (given & 1U << i)
      add_node(p, MIR_TBAA + i, metadata[i], location);
}

void mir_parse_memory_operand(Parser *p) {
  size_t node = add_node(p, MIR_MEMORY, 0, here(p));
  mir_expect(p, '(');
  uint32_t flags = parse_flags(p);
  if (*p->at != '(')
    parse_atomicity(p);
  uint64_t alignment;
  MirAtom type = read_size(p, &alignment);
  parse_attributes(p, parse_address(p, flags), alignment);
  mir_expect(p, ')');
  node_at(p, node)->value = type;
  node_at(p, node)->flags = flags;
  mir_close(p->tree, node);
}
