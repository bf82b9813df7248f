// --dump-matcher: the match table as lines of JSON.
#include <jansson.h>

#include "impl/matcher/emit.h"

static int append(const char *text, size_t size, void *out) {
  buffer_add_bytes(out, text, size);
  return 0;
}

static json_t *string(const Matcher *matcher, const MatcherEntry *entry, Str text) {
  json_t *value = json_stringn(text.length ? text.data : "", text.length);
  if (!value)
    target_fail(matcher->target, entry->record, "a name is not UTF-8, so JSON cannot hold it");
  return value;
}

// Names repeat, so each is quoted only once.
static void add_string(const Matcher *matcher, const MatcherEntry *entry, Map *quoted, Str text,
                       Buffer *out) {
  Buffer *known = map_get(quoted, text);
  if (!known) {
    known = ARENA_NEW(out->arena, Buffer);
    known->arena = out->arena;
    json_t *value = string(matcher, entry, text);
    json_dump_callback(value, append, known, JSON_ENCODE_ANY);
    json_decref(value);
    map_put(out->arena, quoted, text, known);
  }
  buffer_add(out, buffer_str(known));
}

void emit_match_table_json(const Matcher *matcher, Buffer *out) {
  Map quoted = {0};
  VEC_FOR (variant, &matcher->variants) {
    VEC_FOR (item, &variant->entries) {
      const MatcherEntry *entry = *item;
      buffer_format(out, "{\"variant\":%u,\"mnemonic\":", variant->number);
      add_string(matcher, entry, &quoted, entry->mnemonic, out);
      buffer_add_text(out, ",\"instruction\":");
      add_string(matcher, entry, &quoted, entry->instruction->name, out);
      buffer_add_text(out, ",\"classes\":[");
      for (uint32_t i = 0; i < entry->operand_count; i++) {
        buffer_add_text(out, i ? "," : "");
        add_string(matcher, entry, &quoted, entry->classes[i]->name, out);
      }
      buffer_add_text(out, "],\"features\":[");
      const Numbers *predicates = &entry->features->predicates;
      for (size_t i = 0; i < predicates->count; i++) {
        buffer_add_text(out, i ? "," : "");
        add_string(matcher, entry, &quoted,
                   matcher->target->predicates.items[predicates->items[i]]->name, out);
      }
      buffer_add_text(out, "]}\n");
    }
  }
}
