// The header for a target's generated tables: their declarations, and names for their rows.
#include "impl/matcher/c_writer.h"
#include "impl/matcher/emit.h"

typedef struct Enum {
  Buffer *out;
  const char *name;
  Map used;
} Enum;

static Enum begin_enum(const Target *target, const char *kind, Buffer *out) {
  const char *name =
      str_format(target->arena, "%s%s", c_identifier(target->arena, target->record->name), kind);
  buffer_add_text(out, "typedef enum {\n");
  Enum list = {.out = out, .name = name};
  map_entry(out->arena, &list.used, STR("COUNT"));
  return list;
}

// Different names can give one identifier; the later ones then end in their number.
static void add_constant(Enum *list, Str name, size_t number) {
  const char *identifier = c_identifier(list->out->arena, name);
  while (map_find(&list->used, str_of(identifier)))
    identifier = str_format(list->out->arena, "%s_%zu", identifier, number);
  map_entry(list->out->arena, &list->used, str_of(identifier));
  buffer_format(list->out, "  %s_%s = %zu,\n", list->name, identifier, number);
}

static void end_enum(const Enum *list, size_t count) {
  buffer_format(list->out, "  %s_COUNT = %zu\n} %s;\n\n", list->name, count, list->name);
}

void emit_target_header(const Matcher *matcher, Buffer *out) {
  const Target *target = matcher->target;
  buffer_add_text(out, "#pragma once\n");
  c_begin_file(target, out);

  Enum list = begin_enum(target, "Inst", out);
  VEC_FOR (instruction, &target->instructions)
    add_constant(&list, (*instruction)->name, (*instruction)->number);
  end_enum(&list, target->instructions.count);

  list = begin_enum(target, "Reg", out);
  for (size_t i = 1; i < target->registers.count; i++)
    add_constant(&list, target->registers.items[i]->name, i);
  end_enum(&list, target->registers.count);

  list = begin_enum(target, "Class", out);
  for (size_t i = matcher->classes.count; --i;) {
    const MatcherClass *class = matcher->classes.items[i];
    if (class->kind != MATCH_CLASS_TOKEN && !class->is_intersection)
      add_constant(&list, class->name, i);
  }
  end_enum(&list, matcher->classes.count);

  list = begin_enum(target, "Predicate", out);
  VEC_FOR (predicate, &target->predicates)
    add_constant(&list, (*predicate)->name, (*predicate)->number);
  end_enum(&list, target->predicates.count);

  list = begin_enum(target, "Feature", out);
  for (size_t i = 0; i < target->subtarget_features.count; i++)
    add_constant(&list, target->subtarget_features.items[i]->name, i);
  end_enum(&list, target->subtarget_features.count);

  exports_declare(matcher, out);
  const char *prefix = c_variable_prefix(target);
  buffer_format(out, "extern const MatchTables %s_match_tables;\n", prefix);
  buffer_format(out, "extern const EncoderTables %s_encoder_tables;\n", prefix);
}
