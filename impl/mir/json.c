// A tree as JSON. Nodes share their texts, so each is encoded once and then copied.
#include <jansson.h>

#include "impl/mir/tree.h"

typedef struct Writer {
  const MirTree *tree;
  SourceSet *sources;
  Buffer *out;
  Str *members; // for each atom
} Writer;

static int append(const char *data, size_t size, void *buffer) {
  buffer_add_bytes(buffer, data, size);
  return 0;
}

static Str text_member(Arena *arena, Str text) {
  json_t *string = json_stringn(text.data, text.length);
  Buffer member = {.arena = arena};
  buffer_add_text(&member, string ? ",\"value\":" : ",\"bytes\":[");
  if (string) {
    json_dump_callback(string, append, &member, JSON_ENCODE_ANY);
    json_decref(string);
    return buffer_str(&member);
  }
  for (size_t i = 0; i < text.length; i++)
    buffer_format(&member, "%u%c", (unsigned char)text.data[i], i + 1 < text.length ? ',' : ']');
  return buffer_str(&member);
}

static void write_value(Writer *writer, const MirNode *node) {
  MirValueType type = mir_kinds[node->kind].value;
  if (type == MIR_VALUE_TEXT) {
    Str *member = &writer->members[node->value];
    if (!member->length)
      *member = text_member(writer->out->arena, mir_text(writer->tree, node));
    buffer_add(writer->out, *member);
  } else if (type != MIR_VALUE_NONE) {
    buffer_add_text(writer->out, ",\"value\":");
    if (type == MIR_VALUE_SIGNED)
      buffer_add_int(writer->out, (int64_t)mir_number(writer->tree, node));
    else
      buffer_add_uint(writer->out, mir_number(writer->tree, node));
  }
}

static void write_node(Writer *writer, const MirNode *node) {
  Buffer *out = writer->out;
  const MirKindInfo *kind = &mir_kinds[node->kind];
  buffer_add_text(out, "{\"kind\":\"");
  buffer_add(out, kind->name);
  buffer_add_char(out, '"');
  write_value(writer, node);
  for (uint32_t flags = mir_flags(node); flags; flags &= flags - 1) {
    buffer_add_text(out, flags == mir_flags(node) ? ",\"flags\":[\"" : "\"");
    buffer_add(out, kind->flag_names[__builtin_ctz(flags)]);
    buffer_add_text(out, flags & (flags - 1) ? "\"," : "\"]");
  }
  if (writer->sources && node->location) {
    buffer_add_text(out, ",\"line\":");
    buffer_add_uint(out, source_position(writer->sources, node->location).line);
  }
  MIR_FOR (child, node) {
    buffer_add_text(out, child == node + 1 ? ",\"children\":[" : ",");
    write_node(writer, child);
  }
  buffer_add_text(out, node->size > 1 ? "]}" : "}");
}

void mir_write_json(const MirTree *tree, const MirNode *node, SourceSet *sources, Buffer *out) {
  Writer writer = {tree, sources, out, ARENA_ARRAY(out->arena, Str, tree->texts.count)};
  write_node(&writer, node);
}
