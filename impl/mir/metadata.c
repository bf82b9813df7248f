// Metadata: references, inline expressions and locations, and a function's own nodes.
#include "impl/mir/parser.h"

static uint32_t read_number(Parser *p) {
  if (*p->at != '!' || char_is(p->at[1], CHAR_LETTER))
    mir_expected(p, "metadata, such as !0");
  advance(p, 1);
  return mir_unsigned(p, UINT32_MAX);
}

static bool is_kind(Str kind, const char *required) {
  static const char *const scopes[] = {"DISubprogram", "DILexicalBlock", "DILexicalBlockFile",
                                       "DIFile",       "DICompileUnit",  "DINamespace",
                                       "DIModule",     "DICommonBlock"};
  if (strcmp(required, "DIScope") != 0)
    return str_is(kind, required);
  for (size_t i = 0; i < COUNT_OF(scopes); i++)
    if (str_is(kind, scopes[i]))
      return true;
  return str_ends_with(kind, STR("Type"));
}

uint32_t mir_metadata_number(Parser *p, const char *required) {
  Location location = here(p);
  uint32_t number = read_number(p);
  Str kind = STR("");
  if (!ir_metadata(&p->module, number, required ? &kind : NULL) &&
      !mir_entity_find(p, &p->metadata, number))
    mir_fail(p, location, "!%u is not defined", number);
  if (required && !is_kind(kind, required))
    mir_fail(p, location, "!%u is no %s", number, required);
  return number;
}

static void parse_element(Parser *p) {
  Location location = here(p);
  if (!text_starts(p->at, "DW_")) {
    add_node(p, MIR_ELEMENT, mir_unsigned(p, UINT64_MAX), location);
    return;
  }
  MirAtom name = mir_listed(p, NAME_DWARF, mir_identifier(p, "a DWARF operation"), location);
  Str number = mir_listed_fields(p, NAME_DWARF, atom_text(p, name));
  size_t node = add_node(p, MIR_ELEMENT, mir_field_number(number), location);
  add_node(p, MIR_SPELLING, name, location);
  mir_close(p->tree, node);
}

// The fields of a location, in the order of their nodes, then its flag.
enum { LINE, COLUMN, SCOPE, INLINED_AT, ATOM_GROUP, ATOM_RANK, IMPLICIT_CODE, FIELD_COUNT };

// They come in any order. Only `inlinedAt` can nest, so its nodes are added at once, after leaves
// for the first three that are filled in here.
static void parse_location_fields(Parser *p, size_t node) {
  static const char *const names[FIELD_COUNT + 1] = {
      "line", "column", "scope", "inlinedAt", "atomGroup", "atomRank", "isImplicitCode"};
  static const uint64_t limits[FIELD_COUNT] = {[LINE] = UINT32_MAX,
                                               [COLUMN] = UINT32_MAX,
                                               [ATOM_GROUP] = UINT64_MAX,
                                               [ATOM_RANK] = UINT8_MAX};
  Location location = node_at(p, node)->location;
  for (int field = LINE; field <= SCOPE; field++)
    add_node(p, MIR_NUMBER, 0, location);
  uint64_t values[FIELD_COUNT] = {0};
  unsigned given = 0;
  do {
    int field = mir_take_choice(p, names);
    if (field < 0)
      mir_expected(p, "a field of a location");
    mir_expect(p, ':');
    given |= 1U << field;
    if (field == SCOPE) {
      values[field] = mir_metadata_number(p, "DIScope");
    } else if (field == INLINED_AT) {
      p->tree->nodes.count = node + 1 + INLINED_AT;
      mir_parse_metadata(p, "DILocation");
    } else if (field != IMPLICIT_CODE) {
      values[field] = mir_unsigned(p, limits[field]);
    } else if (!(values[field] = take_word(p, "true")) && !take_word(p, "false")) {
      mir_expected(p, "true or false");
    }
  } while (take(p, ','));
  if (~given & (1U << LINE | 1U << SCOPE))
    mir_fail(p, location, "a location needs a line and a scope");
  for (int field = LINE; field <= SCOPE; field++) {
    size_t leaf = add_node(p, field == SCOPE ? MIR_METADATA : MIR_NUMBER, values[field], location);
    *node_at(p, node + 1 + field) = *node_at(p, leaf);
    p->tree->nodes.count--;
  }
  add_nonzero(p, MIR_ATOM_GROUP, values[ATOM_GROUP], location);
  add_nonzero(p, MIR_ATOM_RANK, values[ATOM_RANK], location);
  node_at(p, node)->flags = values[IMPLICIT_CODE] ? MIR_FLAG_IMPLICIT_CODE : 0;
}

void mir_parse_metadata(Parser *p, const char *required) {
  Location location = here(p);
  MirKind kind = take_word(p, "!DIExpression") ? MIR_EXPRESSION
                 : take_word(p, "!DILocation") ? MIR_LOCATION
                                               : MIR_METADATA;
  if (kind == MIR_METADATA) {
    add_node(p, kind, mir_metadata_number(p, required), location);
    return;
  }
  if (required && !is_kind(mir_kinds[kind].name, required))
    mir_fail(p, location, "expected a %s", required);
  if (p->depth++ == MIR_LOCATION_NESTING_LIMIT)
    mir_fail_nesting(p, location, MIR_LOCATION_NESTING_LIMIT);
  size_t node = add_node(p, kind, 0, location);
  mir_expect(p, '(');
  if (kind == MIR_LOCATION)
    parse_location_fields(p, node);
  else if (*p->at != ')')
    do
      parse_element(p);
    while (take(p, ','));
  mir_expect(p, ')');
  mir_close(p->tree, node);
  p->depth--;
}

static void parse_tuple_element(Parser *p) {
  Location location = here(p);
  mir_expect(p, '!');
  if (*p->at == '"')
    add_text(p, MIR_STRING, mir_string(p), location);
  else
    add_node(p, MIR_METADATA, mir_unsigned(p, UINT32_MAX), location);
}

static void parse_definition(Parser *p, const YamlNode *scalar) {
  mir_scan(p, scalar);
  uint32_t number = read_number(p);
  mir_entity_define(p, &p->metadata, number, NO_ATOM, "!", scalar->location);
  size_t node = add_node(p, MIR_MACHINE_METADATA, number, scalar->location);
  mir_expect(p, '=');
  node_at(p, node)->flags = take_word(p, "distinct") ? MIR_FLAG_DISTINCT : 0;
  mir_expect(p, '!');
  mir_expect(p, '{');
  if (*p->at != '}')
    do
      parse_tuple_element(p);
    while (take(p, ','));
  mir_expect(p, '}');
  mir_scan_end(p);
  mir_close(p->tree, node);
}

void mir_parse_machine_metadata(Parser *p, const YamlNode *sequence) {
  size_t first = node_count(p);
  YAML_FOR (item, p, sequence)
    parse_definition(p, item);
  for (size_t i = first; i < node_count(p); i++) {
    const MirNode *node = node_at(p, i);
    uint32_t number = mir_number(p->tree, node);
    if (node->kind == MIR_METADATA && !ir_metadata(&p->module, number, NULL) &&
        !mir_entity_find(p, &p->metadata, number))
      mir_fail(p, node->location, "!%u is not defined", number);
  }
}
