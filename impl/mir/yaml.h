// The YAML around MIR, read with libyaml one document at a time.
#pragma once

#include <yaml.h>

#include "impl/support/buffer.h"
#include "impl/support/map.h"
#include "impl/support/source.h"

typedef struct Parser Parser;

typedef enum { YAML_EMPTY, YAML_SCALAR, YAML_SEQUENCE, YAML_MAPPING } YamlType;

// Nodes lie in one array, each before its descendants. A mapping's children are keys and values in
// turn.
typedef struct YamlNode {
  uint32_t size;   // in nodes, with itself
  uint32_t offset; // of a scalar's text
  uint32_t length;
  Location location;
  uint8_t type;
  bool is_plain, is_block;
  bool is_in_place; // its text is in the source, still indented
  bool is_read;     // of a key
} YamlNode;

// A literal block that libyaml is not shown.
typedef struct YamlBlock {
  size_t line; // of its `|`, as libyaml counts
  Str text;
} YamlBlock;

typedef struct YamlShape YamlShape;

typedef struct YamlPiece {
  Str text;
  const YamlShape *shape;
} YamlPiece;

// The first entries of a document, which libyaml is not shown either; see yaml_head.c.
typedef struct YamlHead {
  size_t line;       // of the entry after them, as libyaml counts
  size_t first, end; // of its pieces
} YamlHead;

typedef struct YamlReader {
  yaml_parser_t parser;
  yaml_event_t event;
  Buffer input;
  VEC(Location) lines; // where each line of `input` came from
  VEC(YamlBlock) blocks;
  VEC(YamlHead) heads;
  size_t blocks_read, heads_read;
  VEC(YamlPiece) pieces;
  Map shapes;
  VEC(YamlNode) nodes;
  Buffer scalars;
} YamlReader;

void yaml_open(Parser *p);
// Needed after a failure too.
void yaml_close(YamlReader *reader);
// The next document that is not empty, which replaces the last; or NULL.
const YamlNode *yaml_next_document(Parser *p);

// What yaml.c and yaml_head.c share.

static inline bool yaml_is_blank(const char *rest_of_line) {
  return *rest_of_line == '\n' || *rest_of_line == '\r' || !*rest_of_line;
}

// Sets libyaml to read `input`, until yaml_close().
void yaml_start(Parser *p, Str input);
// `rest` follows a `---`.
void yaml_take_head(Parser *p, Str *rest);
// The last node is the document's mapping.
void yaml_add_head(Parser *p, const YamlHead *head);

// The functions below fail on a node of the wrong type. NULL stands for an absent field.

// The value for `key`, or NULL.
const YamlNode *yaml_field(Parser *p, const YamlNode *mapping, Str key);
const YamlNode *yaml_required(Parser *p, const YamlNode *mapping, Str key);
// NULL for an empty text as well.
const YamlNode *yaml_text_field(Parser *p, const YamlNode *mapping, Str key);
// NULL for `<none>` as well.
const YamlNode *yaml_optional_field(Parser *p, const YamlNode *mapping, Str key);
// Fails on any key that was not asked for.
void yaml_finish(Parser *p, const YamlNode *mapping);

const YamlNode *yaml_first_item(Parser *p, const YamlNode *sequence);

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declarator.
#define YAML_FOR(item, p, sequence)                                                       \
  for (const YamlNode *item##_list = (sequence), *item = yaml_first_item(p, item##_list); \
       item && item != item##_list + item##_list->size; item += item->size)
// NOLINTEND(bugprone-macro-parentheses)

// A NUL follows the text, unless it ends in a newline.
Str yaml_text(Parser *p, const YamlNode *scalar);
bool yaml_boolean(Parser *p, const YamlNode *scalar);
uint64_t yaml_unsigned(Parser *p, const YamlNode *scalar, uint64_t limit);
int64_t yaml_signed(Parser *p, const YamlNode *scalar, int64_t limit);
