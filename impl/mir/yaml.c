// Turns libyaml's events into nodes, and reads typed fields from them.
#include <ctype.h>
#include <inttypes.h>

#include "impl/mir/parser.h"

static Str take_line(Str *rest) {
  const char *start = rest->data;
  str_cut(rest, '\n');
  return (Str){start, (size_t)(rest->data - start)};
}

static size_t indent_of(const char *line) {
  size_t indent = 0;
  while (line[indent] == ' ')
    indent++;
  return indent;
}

static bool opens_block(const char *line) {
  size_t key = text_starts(line, "body: ") ? 5 : text_starts(line, "--- ") ? 3 : 0;
  if (!key)
    return false;
  const char *bar = line + key + indent_of(line + key);
  return *bar == '|' && yaml_is_blank(bar + 1 + indent_of(bar + 1));
}

// Takes the lines of a literal block from `rest`. Returns their indentation, or 0 for no lines.
static size_t take_block(Str *rest) {
  size_t block_indent = 0;
  Str after = *rest;
  while (after.length) {
    size_t indent = indent_of(after.data);
    if (!yaml_is_blank(after.data + indent)) {
      if (!indent || indent < block_indent)
        break;
      block_indent = block_indent ? block_indent : indent;
    }
    take_line(&after);
  }
  if (block_indent)
    *rest = after;
  return block_indent;
}

static bool is_marker(Str line, const char *marker) {
  return text_starts(line.data, marker) && yaml_is_blank(line.data + 3 + indent_of(line.data + 3));
}

// libyaml also ends a line at a lone CR, and at Unicode's three line breaks.
static void add_line(Parser *p, Str line) {
  for (const char *at = line.data; at != line.data + line.length; at++)
    if (at == line.data || (at[-1] == '\r' && *at != '\n') || text_starts(at - 1, "\xc2\x85") ||
        text_starts(at - 1, "\xe2\x80\xa8") || text_starts(at - 1, "\xe2\x80\xa9"))
      VEC_PUSH(p->arena, &p->yaml.lines, source_location(p->source, at));
  buffer_add(&p->yaml.input, line);
}

// Written without an early exit, so that it is compiled to vector code.
static bool is_plain_ascii(Str text) {
  unsigned char odd = 0;
  for (size_t i = 0; i < text.length; i++) {
    unsigned char c = text.data[i];
    odd |= (c > '~') | ((c < ' ') & (c != '\n') & (c != '\r') & (c != '\t'));
  }
  return !odd;
}

// Lines with other than plain ASCII stay, for libyaml to check their characters.
static void add_stand_in(Parser *p, Str block, size_t indent) {
  VEC_PUSH(p->arena, &p->yaml.lines, source_location(p->source, block.data));
  buffer_fill(&p->yaml.input, ' ', indent);
  buffer_add(&p->yaml.input, STR("x\n"));
  for (Str rest = is_plain_ascii(block) ? STR("") : block; rest.length;) {
    Str line = take_line(&rest);
    if (!is_plain_ascii(line))
      add_line(p, line);
  }
}

// Most of a file is the IR module and the bodies. They are read where they lie, which keeps their
// locations exact and spares libyaml a slow copy; it sees a one-line stand-in for each.
static void prepare_input(Parser *p) {
  YamlReader *reader = &p->yaml;
  reader->input.arena = reader->scalars.arena = p->arena;
  for (Str rest = p->source->text; rest.length;) {
    Str line = take_line(&rest), block = rest;
    size_t number = reader->lines.count;
    add_line(p, line);
    if (reader->lines.count != number + 1)
      continue;
    if (is_marker(line, "---"))
      yaml_take_head(p, &rest);
    // libyaml wants `---` after `...`, which YAML 1.2 and LLVM do not. Empty documents are skipped.
    if (is_marker(line, "..."))
      memset(reader->input.items + reader->input.count - line.length, '-', 3);
    size_t indent = opens_block(line.data) ? take_block(&rest) : 0;
    if (!indent)
      continue;
    block.length -= rest.length;
    VEC_PUSH(p->arena, &reader->blocks, (YamlBlock){number, block});
    add_stand_in(p, block, indent);
  }
}

void yaml_start(Parser *p, Str input) {
  if (!yaml_parser_initialize(&p->yaml.parser))
    mir_fail(p, 0, "out of memory");
  yaml_parser_set_input_string(&p->yaml.parser, (const unsigned char *)input.data, input.length);
  yaml_parser_set_encoding(&p->yaml.parser, YAML_UTF8_ENCODING);
}

void yaml_open(Parser *p) {
  prepare_input(p);
  yaml_start(p, buffer_str(&p->yaml.input));
}

void yaml_close(YamlReader *reader) {
  yaml_event_delete(&reader->event);
  yaml_parser_delete(&reader->parser);
}

// Where a text of that length starts, kept inside the source.
static Location location_of(const Parser *p, yaml_mark_t mark, size_t length) {
  size_t size = p->source->text.length, last = length < size ? size - length : 0, offset = last;
  if (mark.line < p->yaml.lines.count)
    offset = p->yaml.lines.items[mark.line] - p->source->start + mark.column;
  return p->source->start + (offset < last ? offset : last);
}

static yaml_mark_t problem_mark(const YamlReader *reader) {
  if (reader->parser.error != YAML_READER_ERROR)
    return reader->parser.problem_mark;
  yaml_mark_t mark = {0};
  for (size_t i = 0; i < reader->parser.problem_offset && i < reader->input.count; i++) {
    mark.line += reader->input.items[i] == '\n';
    mark.column = reader->input.items[i] == '\n' ? 0 : mark.column + 1;
  }
  return mark;
}

static yaml_event_type_t next_event(Parser *p) {
  YamlReader *reader = &p->yaml;
  yaml_event_delete(&reader->event);
  if (!yaml_parser_parse(&reader->parser, &reader->event))
    mir_fail(p, location_of(p, problem_mark(reader), 0), "invalid YAML: %s",
             reader->parser.problem ? reader->parser.problem : "out of memory");
  return reader->event.type;
}

static YamlNode scalar_node(Parser *p) {
  YamlReader *reader = &p->yaml;
  yaml_scalar_style_t style = reader->event.data.scalar.style;
  yaml_mark_t mark = reader->event.start_mark;
  YamlNode node = {.size = 1, .type = YAML_SCALAR, .is_plain = style == YAML_PLAIN_SCALAR_STYLE};
  node.is_block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
  if (node.is_block && reader->blocks_read < reader->blocks.count &&
      reader->blocks.items[reader->blocks_read].line == mark.line) {
    Str text = reader->blocks.items[reader->blocks_read++].text;
    node.is_in_place = true;
    node.offset = text.data - p->source->text.data;
    node.length = text.length;
    node.location = source_location(p->source, text.data);
    return node;
  }
  mark.column += !node.is_plain;
  node.offset = reader->scalars.count;
  node.length = reader->event.data.scalar.length;
  node.location = location_of(p, mark, node.length);
  if (node.is_plain && !node.length)
    node.type = YAML_EMPTY;
  buffer_add_bytes(&reader->scalars, reader->event.data.scalar.value, node.length + 1);
  return node;
}

static void read_node(Parser *p, unsigned depth) {
  YamlReader *reader = &p->yaml;
  yaml_event_type_t type = reader->event.type;
  if (type == YAML_SCALAR_EVENT) {
    VEC_PUSH(p->arena, &reader->nodes, scalar_node(p));
    return;
  }
  Location location = location_of(p, reader->event.start_mark, 0);
  if (type == YAML_ALIAS_EVENT)
    mir_fail(p, location, "MIR has no YAML aliases; write the value out");
  if (depth == MIR_NESTING_LIMIT)
    mir_fail_nesting(p, location, MIR_NESTING_LIMIT);
  bool is_mapping = type == YAML_MAPPING_START_EVENT;
  size_t index = reader->nodes.count;
  VEC_PUSH(p->arena, &reader->nodes,
           (YamlNode){.type = is_mapping ? YAML_MAPPING : YAML_SEQUENCE, .location = location});
  if (!depth && reader->heads_read < reader->heads.count &&
      reader->heads.items[reader->heads_read].line == reader->event.start_mark.line)
    yaml_add_head(p, &reader->heads.items[reader->heads_read++]);
  while (next_event(p) != (is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
    if (is_mapping && reader->event.type != YAML_SCALAR_EVENT)
      mir_fail(p, location_of(p, reader->event.start_mark, 0), "a key must be plain text");
    read_node(p, depth + 1);
    if (is_mapping) {
      next_event(p);
      read_node(p, depth + 1);
    }
  }
  reader->nodes.items[index].size = reader->nodes.count - index;
}

const YamlNode *yaml_next_document(Parser *p) {
  YamlReader *reader = &p->yaml;
  while (next_event(p) != YAML_STREAM_END_EVENT) {
    if (reader->event.type != YAML_DOCUMENT_START_EVENT)
      continue;
    reader->nodes.count = reader->scalars.count = 0;
    next_event(p);
    read_node(p, 0);
    if (reader->nodes.items->type != YAML_EMPTY)
      return reader->nodes.items;
  }
  if (reader->blocks_read < reader->blocks.count)
    mir_fail(p, reader->lines.items[reader->blocks.items[reader->blocks_read].line],
             "this line would start a block, but it is inside another value");
  return NULL;
}

static Str text_of(const Parser *p, const YamlNode *scalar) {
  const char *base = scalar->is_in_place ? p->source->text.data : p->yaml.scalars.items;
  return (Str){base + scalar->offset, scalar->length};
}

static void require_mapping(Parser *p, const YamlNode *node) {
  if (node->type != YAML_MAPPING && node->type != YAML_EMPTY)
    mir_fail(p, node->location, "expected keys and values");
}

static const YamlNode *next_key(const YamlNode *key) {
  return key + 1 + key[1].size;
}

const YamlNode *yaml_field(Parser *p, const YamlNode *mapping, Str key) {
  if (!mapping)
    return NULL;
  require_mapping(p, mapping);
  for (const YamlNode *node = mapping + 1; node != mapping + mapping->size; node = next_key(node))
    if (node->length == key.length && str_equal(text_of(p, node), key)) {
      p->yaml.nodes.items[node - p->yaml.nodes.items].is_read = true;
      return node + 1;
    }
  return NULL;
}

const YamlNode *yaml_required(Parser *p, const YamlNode *mapping, Str key) {
  const YamlNode *value = yaml_field(p, mapping, key);
  if (!value)
    mir_fail(p, mapping->location, "the key '%.*s' is missing", STR_ARG(key));
  return value;
}

const YamlNode *yaml_text_field(Parser *p, const YamlNode *mapping, Str key) {
  const YamlNode *value = yaml_field(p, mapping, key);
  return value && yaml_text(p, value).length ? value : NULL;
}

const YamlNode *yaml_optional_field(Parser *p, const YamlNode *mapping, Str key) {
  const YamlNode *value = yaml_field(p, mapping, key);
  return value && value->is_plain && str_is(text_of(p, value), "<none>") ? NULL : value;
}

void yaml_finish(Parser *p, const YamlNode *mapping) {
  if (!mapping)
    return;
  require_mapping(p, mapping);
  for (const YamlNode *key = mapping + 1; key != mapping + mapping->size; key = next_key(key)) {
    if (key->is_read)
      continue;
    Str name = text_of(p, key);
    mir_fail(p, key->location, "the key '%.*s' %s", STR_ARG(name),
             yaml_field(p, mapping, name) == key + 1 ? "does not belong here" : "is given twice");
  }
}

static bool is_one_of(Str text, const char *words) {
  for (Str rest = str_of(words); rest.length;)
    if (str_equal(str_cut(&rest, ' '), text))
      return true;
  return false;
}

const YamlNode *yaml_first_item(Parser *p, const YamlNode *sequence) {
  if (!sequence || sequence->type == YAML_EMPTY)
    return NULL;
  if (sequence->type == YAML_SEQUENCE)
    return sequence->size > 1 ? sequence + 1 : NULL;
  if (sequence->type != YAML_SCALAR || !is_one_of(text_of(p, sequence), "null Null NULL ~"))
    mir_fail(p, sequence->location, "expected a list");
  return NULL;
}

Str yaml_text(Parser *p, const YamlNode *scalar) {
  if (scalar->type != YAML_SCALAR)
    mir_fail(p, scalar->location, "expected a single value");
  return text_of(p, scalar);
}

bool yaml_boolean(Parser *p, const YamlNode *scalar) {
  if (!scalar)
    return false;
  Str text = yaml_text(p, scalar);
  if (str_is(text, "false") || is_one_of(text, "False FALSE no No NO n N off Off OFF"))
    return false;
  if (!is_one_of(text, "true True TRUE yes Yes YES y Y on On ON"))
    mir_fail(p, scalar->location, "expected true or false, not '%.*s'", STR_ARG(text));
  return true;
}

static uint64_t magnitude(Parser *p, const YamlNode *scalar, Str text, uint64_t limit) {
  unsigned radix = 10;
  if (text.length > 1 && text.data[0] == '0') {
    char letter = text.data[1];
    radix = letter == 'x' || letter == 'X' ? 16 : letter == 'b' || letter == 'B' ? 2 : 8;
    text = str_from(text, radix == 8 && letter != 'o' ? 1 : 2);
  }
  uint64_t value = 0;
  bool valid = text.length;
  for (size_t i = 0; valid && i < text.length; i++) {
    int c = (unsigned char)text.data[i];
    unsigned digit = isdigit(c) ? c - '0' : isalpha(c) ? tolower(c) - 'a' + 10 : 16;
    valid = digit < radix && !__builtin_mul_overflow(value, radix, &value) &&
            !__builtin_add_overflow(value, digit, &value);
  }
  if (!valid || value > limit)
    mir_fail(p, scalar->location, "expected a number of at most %" PRIu64 ", not '%.*s'", limit,
             STR_ARG(text_of(p, scalar)));
  return value;
}

uint64_t yaml_unsigned(Parser *p, const YamlNode *scalar, uint64_t limit) {
  return scalar ? magnitude(p, scalar, yaml_text(p, scalar), limit) : 0;
}

int64_t yaml_signed(Parser *p, const YamlNode *scalar, int64_t limit) {
  if (!scalar)
    return 0;
  Str text = yaml_text(p, scalar);
  bool negative = str_consume(&text, STR("-"));
  uint64_t value = magnitude(p, scalar, text, (uint64_t)limit + negative);
  return (int64_t)(negative ? -value : value);
}
