// llc opens every function with the same few dozen lines, but for their digits, and digits never
// change how YAML is built. So libyaml reads each shape of entry once, and its nodes serve for all
// the others. A document's head is its first entries, as far as they can be read in this way.
#include "impl/mir/parser.h"

enum { DEEPEST = 8 };

// Its nodes' offsets and locations count from the start of the piece. The first is the collection
// that holds the entry or the item.
struct YamlShape {
  VEC(YamlNode) nodes; // none if libyaml must see such a piece in its place
};

// The length of the `KEY:` that starts the line, or 0.
static size_t key_length(const char *line) {
  size_t length = char_is(*line, CHAR_LETTER) ? span_of(line, CHAR_NAME).length : 0;
  return length && line[length] == ':' &&
                 (line[length + 1] == ' ' || yaml_is_blank(line + length + 1))
             ? length + 1
             : 0;
}

static bool starts_item(const char *line) {
  return text_starts(line, "  - ");
}

// An entry, or an item of an entry's list: a line, and the indented ones that go on from it.
static Str take_piece(Str *rest) {
  const char *start = rest->data;
  do
    str_cut(rest, '\n');
  while (rest->length && *rest->data == ' ' && !starts_item(rest->data));
  return (Str){start, (size_t)(rest->data - start)};
}

// False unless the scalar's text stands in the piece as it is.
static bool place_scalar(const yaml_event_t *event, Str piece, YamlNode *node) {
  yaml_scalar_style_t style = event->data.scalar.style;
  node->is_plain = style == YAML_PLAIN_SCALAR_STYLE;
  size_t quotes = !node->is_plain;
  node->location = node->offset = event->start_mark.index + quotes;
  node->length = event->data.scalar.length;
  node->type = node->is_plain && !node->length ? YAML_EMPTY : YAML_SCALAR;
  return style != YAML_LITERAL_SCALAR_STYLE && style != YAML_FOLDED_SCALAR_STYLE &&
         node->offset + node->length + quotes == event->end_mark.index &&
         event->end_mark.index < piece.length &&
         memcmp(piece.data + node->offset, event->data.scalar.value, node->length) == 0;
}

static yaml_event_type_t next_event(YamlReader *reader) {
  yaml_event_delete(&reader->event);
  return yaml_parser_parse(&reader->parser, &reader->event) ? reader->event.type : YAML_NO_EVENT;
}

static bool read_node(Parser *p, Str piece, YamlShape *shape, unsigned depth) {
  YamlReader *reader = &p->yaml;
  yaml_event_type_t type = reader->event.type;
  bool is_mapping = type == YAML_MAPPING_START_EVENT;
  size_t index = shape->nodes.count;
  VEC_PUSH(p->arena, &shape->nodes,
           (YamlNode){.size = 1,
                      .type = is_mapping ? YAML_MAPPING : YAML_SEQUENCE,
                      .location = reader->event.start_mark.index});
  if (type == YAML_SCALAR_EVENT)
    return place_scalar(&reader->event, piece, &shape->nodes.items[index]);
  if (depth == DEEPEST || (!is_mapping && type != YAML_SEQUENCE_START_EVENT))
    return false;
  yaml_event_type_t end = is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
  for (size_t child = 0; next_event(reader) != end; child++)
    if ((is_mapping && child % 2 == 0 && reader->event.type != YAML_SCALAR_EVENT) ||
        !read_node(p, piece, shape, depth + 1))
      return false;
  shape->nodes.items[index].size = shape->nodes.count - index;
  return true;
}

// libyaml counts characters, which must be bytes here, and a lone CR could start anything.
static bool is_simple_text(Str piece) {
  for (size_t i = 0; i < piece.length; i++)
    if (piece.data[i] & 0x80 || (piece.data[i] == '\r' && piece.data[i + 1] != '\n'))
      return false;
  return true;
}

static YamlShape *read_shape(Parser *p, Str piece) {
  YamlReader *reader = &p->yaml;
  YamlShape *shape = ARENA_NEW(p->arena, YamlShape);
  yaml_start(p, piece);
  if (!is_simple_text(piece) || next_event(reader) != YAML_STREAM_START_EVENT ||
      next_event(reader) != YAML_DOCUMENT_START_EVENT || !next_event(reader) ||
      !read_node(p, piece, shape, 0) || next_event(reader) != YAML_DOCUMENT_END_EVENT ||
      next_event(reader) != YAML_STREAM_END_EVENT)
    shape->nodes.count = 0;
  yaml_close(reader);
  return shape;
}

static const YamlShape *shape_of(Parser *p, Str piece) {
  p->text.count = 0;
  char *masked = buffer_extend(&p->text, piece.length);
  for (size_t i = 0; i < piece.length; i++)
    masked[i] = piece.data[i] >= '0' && piece.data[i] <= '9' ? '0' : piece.data[i];
  YamlShape *shape = map_get(&p->yaml.shapes, buffer_str(&p->text));
  if (!shape) {
    shape = read_shape(p, piece);
    map_put(p->arena, &p->yaml.shapes,
            (Str){arena_copy(p->arena, masked, piece.length), piece.length}, shape);
  }
  return shape;
}

void yaml_take_head(Parser *p, Str *rest) {
  YamlReader *reader = &p->yaml;
  YamlHead head = {reader->lines.count, reader->pieces.count, reader->pieces.count};
  bool takes_items = false;
  for (Str after = *rest; after.length;) {
    size_t key = key_length(after.data);
    // The head may end only before a key, so that what libyaml sees is a mapping too.
    if (key) {
      *rest = after;
      head.end = reader->pieces.count;
    }
    if (key ? text_starts(after.data, "body:") : !takes_items || !starts_item(after.data))
      break;
    Str piece = take_piece(&after);
    const YamlShape *shape = shape_of(p, piece);
    if (!shape->nodes.count)
      break;
    VEC_PUSH(p->arena, &reader->pieces, (YamlPiece){piece, shape});
    if (key)
      takes_items = shape->nodes.count == 3 && !str_trim(str_from(piece, key)).length;
  }
  reader->pieces.count = head.end;
  if (head.end != head.first)
    VEC_PUSH(p->arena, &reader->heads, head);
}

// Adds the nodes inside the piece's collection.
static void add_piece(Parser *p, const YamlPiece *piece) {
  YamlReader *reader = &p->yaml;
  size_t base = reader->scalars.count, count = piece->shape->nodes.count;
  Location location = source_location(p->source, piece->text.data);
  buffer_add(&reader->scalars, piece->text);
  VEC_RESERVE(p->arena, &reader->nodes, count);
  for (size_t i = 1; i < count; i++) {
    YamlNode node = piece->shape->nodes.items[i];
    node.offset += base;
    node.location += location;
    if (node.type == YAML_SCALAR)
      reader->scalars.items[node.offset + node.length] = '\0';
    reader->nodes.items[reader->nodes.count++] = node;
  }
}

void yaml_add_head(Parser *p, const YamlHead *head) {
  YamlReader *reader = &p->yaml;
  const YamlPiece *pieces = reader->pieces.items;
  VEC_LAST(&reader->nodes).location = source_location(p->source, pieces[head->first].text.data);
  size_t list = 0;
  for (const YamlPiece *piece = pieces + head->first; piece != pieces + head->end; piece++) {
    add_piece(p, piece);
    const YamlNode *collection = piece->shape->nodes.items;
    if (collection->type == YAML_MAPPING) {
      list = reader->nodes.count - 1;
      continue;
    }
    // The items take the place of their key's empty value.
    YamlNode *value = &reader->nodes.items[list];
    if (value->type == YAML_EMPTY)
      *value = (YamlNode){.type = YAML_SEQUENCE,
                          .location =
                              source_location(p->source, piece->text.data) + collection->location};
    value->size = reader->nodes.count - list;
  }
}
