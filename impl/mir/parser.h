// The parser's state, and what its files share. It reads in one pass, straight from characters to
// nodes. The first error abandons the arena's run, so no function returns a failure.
#pragma once

#include "impl/mir/mir.h"
#include "impl/mir/module.h"
#include "impl/mir/yaml.h"

// The kinds of name that a vocabulary lists.
typedef enum {
  NAME_BANK,
  NAME_CLASS,
  NAME_CUSTOM_PSEUDO,
  NAME_DIRECT_FLAG,
  NAME_BITMASK_FLAG,
  NAME_DWARF,
  NAME_FUNCTION_INFO,
  NAME_INTRINSIC,
  NAME_MASK,
  NAME_MEMORY_FLAG,
  NAME_OPCODE,
  NAME_POINTER,
  NAME_REGISTER,
  NAME_REGISTER_FLAG,
  NAME_STACK_ID,
  NAME_SUBREGISTER,
  NAME_TARGET_INDEX,
} NameKind;

typedef VEC(uint32_t) Indices;

typedef struct Opcode {
  bool call, variadic, debug, inline_asm, mnemonic, phi, fake_use;
  Indices defs, uses; // atoms
  Indices ties;       // pairs of a use and a def
  Indices early_clobbers;
} Opcode;

// What a text means, worked out once for each atom.
typedef struct Word {
  uint32_t register_flags, instruction_flags, memory_flags;
  uint32_t looked_up, listed; // a bit for each NameKind
  bool is_unallocatable;
  MirKind keyword; // the operand or trailing attribute that it starts, or 0
  Opcode *opcode;
} Word;

#define NO_ATOM UINT32_MAX

typedef struct VirtualRegister {
  uint32_t number;
  MirAtom name, class_or_bank, type;
  Location location;
  uint32_t definitions; // a partial one counts twice
  bool is_generic, is_declared;
  const YamlNode *preferred, *flags;
} VirtualRegister;

// A numbered thing of the current function.
typedef struct Entity {
  uint32_t function; // it is stale unless this is Parser.function_count
  uint32_t value;    // a virtual register's index, or else the atom of its name in the IR
} Entity;

// Small numbers, as nearly all are, index an array.
typedef struct EntityTable {
  VEC(Entity) dense;
  IntMap sparse;
} EntityTable;

typedef struct BlockUse {
  uint32_t number;
  MirAtom name;
  Location location;
} BlockUse;

typedef struct Parser {
  Arena *arena;
  const Source *source;
  const MirVocabulary *vocabulary;
  MirTree *tree;
  Diagnostics *diagnostics;
  MirStatus status;
  YamlReader yaml;
  IrModule module;
  VEC(Word) words;
  Map function_names;

  // The text being scanned. `at` never rests on a blank or a comment.
  const char *start, *at, *end;
  Location start_location;
  const char *peeked_at;
  MirAtom peeked;
  unsigned depth;
  Buffer text;
  VEC(MirNode) spare_nodes;

  // The current function.
  uint32_t function_count;
  IrGlobal *ir_function;
  EntityTable blocks, stack, fixed_stack, constants, jump_tables, metadata;
  EntityTable numbered_registers, named_registers;
  VEC(VirtualRegister) registers;
  VEC(BlockUse) block_uses; // of blocks that were still to come
  Indices block_nodes, operand_nodes;
  bool has_phi, has_fake_use;
} Parser;

// scan.c: errors, characters, numbers and names.

PRINTF_LIKE(3, 4) _Noreturn void mir_fail(Parser *p, Location location, const char *format, ...);
_Noreturn void mir_fail_nesting(Parser *p, Location location, int limit);
_Noreturn void mir_expected(Parser *p, const char *what);

enum { CHAR_DIGIT = 1, CHAR_LETTER = 2, CHAR_REGISTER = 4, CHAR_NAME = 8 };
extern const uint8_t mir_char_classes[256];

static inline bool char_is(char c, unsigned classes) {
  return mir_char_classes[(unsigned char)c] & classes;
}

static inline Str span_of(const char *at, unsigned classes) {
  const char *end = at;
  while (char_is(*end, classes))
    end++;
  return (Str){at, (size_t)(end - at)};
}

static inline Location here(const Parser *p) {
  return p->start_location + (Location)(p->at - p->start);
}

void mir_skip_comment(Parser *p);

// Moves past `length` characters and the blanks after them.
static inline void advance(Parser *p, size_t length) {
  const char *at = p->at + length;
  while (*at == ' ' || *at == '\t')
    at++;
  p->at = at;
  if (*at == ';' || *at == '/')
    mir_skip_comment(p);
}

static inline bool take(Parser *p, char c) {
  if (*p->at != c)
    return false;
  advance(p, 1);
  return true;
}

static inline bool text_starts(const char *at, const char *prefix) {
  while (*prefix && *at == *prefix)
    at++, prefix++;
  return !*prefix;
}

static inline bool at_word(const Parser *p, const char *word) {
  return text_starts(p->at, word) && !char_is(p->at[strlen(word)], CHAR_NAME);
}

static inline bool take_word(Parser *p, const char *word) {
  if (!at_word(p, word))
    return false;
  advance(p, strlen(word));
  return true;
}

// Moves past a prefix such as `%stack.` if a digit follows it.
static inline bool take_numbered(Parser *p, const char *prefix) {
  if (!text_starts(p->at, prefix) || !char_is(p->at[strlen(prefix)], CHAR_DIGIT))
    return false;
  p->at += strlen(prefix);
  return true;
}

static inline bool at_line_end(const Parser *p) {
  return *p->at == '\n' || *p->at == '\r' || p->at == p->end;
}

// Starts on a YAML scalar, which mir_scan_end() requires to be used up.
void mir_scan(Parser *p, const YamlNode *scalar);
void mir_scan_end(Parser *p);
// Moves past empty lines, and says whether any text is left.
bool mir_next_line(Parser *p);
void mir_expect(Parser *p, char c);
// Digits, without moving past the blanks after them.
uint64_t mir_digits(Parser *p, uint64_t limit);
uint64_t mir_unsigned(Parser *p, uint64_t limit);
uint64_t mir_unsigned_or_hex(Parser *p, uint64_t limit);
// A number that fits in `bits` as signed or as unsigned.
int64_t mir_signed(Parser *p, unsigned bits);
uint64_t mir_alignment(Parser *p);
MirAtom mir_identifier(Parser *p, const char *what);
// The `.name` that may follow the number of a block or a stack object, or NO_ATOM.
MirAtom mir_name_suffix(Parser *p);
// The next two give text that lasts until either is called again.
Str mir_string(Parser *p);
Str mir_name(Parser *p);
// Decodes the \\ and \XX of a string's contents.
Str mir_unescape(Buffer *buffer, Str text);
// The position in `choices`, which NULL ends, of the word at hand, which is taken; or -1.
int mir_take_choice(Parser *p, const char *const *choices);

// names.c: atoms, the vocabulary and numbered things.

// The text is copied if it is new.
MirAtom mir_intern(Parser *p, Str text);

static inline Str atom_text(const Parser *p, MirAtom atom) {
  return p->tree->texts.items[atom];
}

// The word at hand, which is not taken; NO_ATOM if there is none.
static inline MirAtom peek_word(Parser *p) {
  if (!char_is(*p->at, CHAR_LETTER))
    return NO_ATOM;
  if (p->peeked_at != p->at) {
    p->peeked = mir_intern(p, span_of(p->at, CHAR_NAME));
    p->peeked_at = p->at;
  }
  return p->peeked;
}

static inline void take_atom(Parser *p, MirAtom word) {
  advance(p, atom_text(p, word).length);
}

// True of every name when there is no vocabulary.
bool mir_is_listed(Parser *p, NameKind kind, MirAtom name);
// Fails if the name is not listed.
MirAtom mir_listed(Parser *p, NameKind kind, MirAtom name, Location location);
// The rest of the name's line in the vocabulary, or nothing.
Str mir_listed_fields(Parser *p, NameKind kind, Str name);
uint64_t mir_field_number(Str digits);
const Opcode *mir_opcode(Parser *p, MirAtom name, Location location);
Entity *mir_entity_find(const Parser *p, const EntityTable *table, uint32_t number);
// Fails if it is defined already. `prefix` is what a reference starts with.
void mir_entity_define(Parser *p, EntityTable *table, uint32_t number, uint32_t value,
                       const char *prefix, Location location);

// Nodes.

static inline size_t add_node(Parser *p, MirKind kind, uint64_t value, Location location) {
  return mir_add(p->tree, kind, value, location);
}

static inline size_t add_text(Parser *p, MirKind kind, Str text, Location location) {
  return add_node(p, kind, mir_intern(p, text), location);
}

static inline void add_nonzero(Parser *p, MirKind kind, uint64_t value, Location location) {
  if (value)
    add_node(p, kind, value, location);
}

static inline MirNode *node_at(const Parser *p, size_t index) {
  return &p->tree->nodes.items[index];
}

static inline size_t node_count(const Parser *p) {
  return p->tree->nodes.count;
}

// For a part that is written before its place in the tree: sets aside the nodes from `first` on.
void mir_hold_nodes(Parser *p, size_t first);
void mir_restore_nodes(Parser *p);
// Sorts the leaves from `first` on by their text, and drops repeats.
void mir_sort_leaves(Parser *p, size_t first);

// The grammar. Each function named for a rule adds that rule's nodes.

// function.c, frame.c
void mir_parse_function(Parser *p, const YamlNode *document);
void mir_parse_frame(Parser *p, const YamlNode *function);
// Leaves out an absent or zero field, whose key is the kind's name.
void mir_parse_number_field(Parser *p, const YamlNode *mapping, MirKind kind, uint64_t limit);
void mir_parse_alignment_field(Parser *p, const YamlNode *mapping);
// The first `count` flags of the kind.
uint32_t mir_flag_fields(Parser *p, const YamlNode *mapping, MirKind kind, unsigned count);
MirAtom mir_physical_field(Parser *p, const YamlNode *scalar);
void mir_parse_physical_list(Parser *p, const YamlNode *sequence);
uint32_t mir_block_field(Parser *p, const YamlNode *scalar);

// block.c, instruction.c
void mir_parse_body(Parser *p, const YamlNode *body);
uint32_t mir_block_reference(Parser *p);
void mir_check_block_uses(Parser *p);
void mir_parse_instruction(Parser *p, uint32_t flags);

// register.c
MirAtom mir_physical_register(Parser *p);
// Returns false, having read nothing, if no register operand is at hand.
bool mir_parse_register_operand(Parser *p, uint32_t flags);
// A virtual register, or a physical one, with nothing around it.
void mir_parse_plain_register(Parser *p);
void mir_declare_register(Parser *p, const YamlNode *entry);
void mir_parse_registers(Parser *p);
// Gives the size too, which is 0 when it rests on a pointer's and there is no vocabulary.
MirAtom mir_type(Parser *p, uint64_t *bits);

// operand.c, reference.c, literal.c, memory.c
void mir_parse_operand(Parser *p, const Opcode *opcode);
int64_t mir_parse_offset(Parser *p);
bool mir_parse_stack_reference(Parser *p);
// These two give the node's index, and leave it open.
size_t mir_parse_global(Parser *p, MirKind kind, IrGlobal **global);
size_t mir_parse_external_symbol(Parser *p);
void mir_parse_ir_block(Parser *p, MirKind kind, IrGlobal *function);
void mir_parse_ir_value(Parser *p);
MirAtom mir_mc_symbol(Parser *p);
// Returns false, having read nothing, unless an IR integer or floating-point type is at hand.
bool mir_parse_typed_immediate(Parser *p);
void mir_parse_memory_operand(Parser *p);

// metadata.c. `required` is a kind of node such as "DILocation", or NULL for any.
uint32_t mir_metadata_number(Parser *p, const char *required);
void mir_parse_metadata(Parser *p, const char *required);
void mir_parse_machine_metadata(Parser *p, const YamlNode *sequence);
