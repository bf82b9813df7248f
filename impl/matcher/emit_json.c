// --dump-matcher: the match table as lines of JSON.
#include "impl/matcher/emit.h"
#include "impl/tablegen/tablegen.h"

// Names repeat, so each is quoted only once.
static void add_string(Map *quoted, Str text, Buffer *out) {
  MapEntry *entry = map_entry(out->arena, quoted, text);
  if (!entry->value) {
    entry->value = arena_copy(out->arena, &(Buffer){.arena = out->arena}, sizeof(Buffer));
    td_print_json_string(entry->value, text);
  }
  buffer_add(out, buffer_str(entry->value));
}

void emit_match_table_json(const Matcher *matcher, Buffer *out) {
  Map quoted = {0};
  VEC_FOR (variant, &matcher->variants) {
    VEC_FOR (item, &variant->entries) {
      const MatcherEntry *entry = *item;
      buffer_format(out, "{\"variant\":%u,\"mnemonic\":", variant->number);
      add_string(&quoted, entry->mnemonic, out);
      buffer_add_text(out, ",\"instruction\":");
      add_string(&quoted, entry->instruction->name, out);
      buffer_add_text(out, ",\"classes\":[");
      for (uint32_t i = 0; i < entry->operand_count; i++) {
        buffer_add_text(out, i ? "," : "");
        add_string(&quoted, entry->classes[i]->name, out);
      }
      buffer_add_text(out, "],\"features\":[");
      const Numbers *predicates = &entry->features->predicates;
      for (size_t i = 0; i < predicates->count; i++) {
        buffer_add_text(out, i ? "," : "");
        add_string(&quoted, matcher->target->predicates.items[predicates->items[i]]->name, out);
      }
      buffer_add_text(out, "]}\n");
    }
  }
}
