// Match classes for tokens and AsmOperandClasses, and the precedence among all classes.
#include "impl/matcher/build.h"

MatcherClass *classes_add(Matcher *matcher, MatchClassKind kind, Str name, const TdRecord *record) {
  Target *target = matcher->target;
  if (matcher->classes.count > UINT16_MAX)
    target_fail(target, record, "a target may have at most %d match classes", UINT16_MAX);
  MatcherClass *class = ARENA_NEW(target->arena, MatcherClass);
  *class = (MatcherClass){.kind = kind, .name = name, .sort_name = name, .record = record};
  class->id = matcher->classes.count;
  VEC_PUSH(target->arena, &matcher->classes, class);
  return class;
}

MatcherClass *classes_token(Matcher *matcher, Str text) {
  MapEntry *entry = map_entry(matcher->target->arena, &matcher->tokens, text);
  if (!entry->value)
    entry->value = classes_add(matcher, MATCH_CLASS_TOKEN, text, NULL);
  return entry->value;
}

MatcherClass *matcher_class_of_type(const Matcher *matcher, const OperandType *type) {
  const TdRecord *record = type->match_class ? type->match_class
                           : type->registers ? type->registers->record
                                             : type->by_mode;
  return record ? int_map_get(&matcher->class_of, record->index) : NULL;
}

bool matcher_is_subclass(const MatcherClass *class, const MatcherClass *superclass) {
  VEC_FOR (above, &class->superclasses)
    if (*above == superclass)
      return true;
  return class == superclass;
}

static Str method(const Target *target, const MatcherClass *class, const char *field,
                  const char *prefix, const char *suffix) {
  const TdValue *given = td_get_kind(class->record, field, TD_STRING);
  return given ? td_text(given)
               : str_of(str_format(target->arena, "%s%s%s", prefix, class->name.data, suffix));
}

void classes_add_operand_classes(Matcher *matcher) {
  Target *target = matcher->target;
  TdRecordVec defs = target_defs(target, "AsmOperandClass");
  VEC_FOR (def, &defs) {
    MatcherClass *class =
        classes_add(matcher, MATCH_CLASS_OPERAND, target_string(target, *def, "Name"), *def);
    class->sort_name = (*def)->name;
    class->predicate_method = method(target, class, "PredicateMethod", "is", "");
    class->render_method = method(target, class, "RenderMethod", "add", "Operands");
    class->parser_method = td_get_string(*def, "ParserMethod");
    class->diagnostic_type = td_get_string(*def, "DiagnosticType");
    class->diagnostic = td_get_string(*def, "DiagnosticString");
    if (class->diagnostic.length && !class->diagnostic_type.length)
      class->diagnostic_type = class->name;
    class->optional = td_get_bit(*def, "IsOptional");
    if (class->optional)
      class->default_method = method(target, class, "DefaultMethod", "default", "Operands");
    int_map_entry(target->arena, &matcher->class_of, (*def)->index)->value = class;
  }
  VEC_FOR (def, &defs) {
    MatcherClass *class = int_map_get(&matcher->class_of, (*def)->index);
    const TdValue *parents = target_def_list(target, *def, "SuperClasses", "AsmOperandClass");
    for (uint32_t i = 0; i < parents->count; i++)
      VEC_PUSH(target->arena, &class->parents,
               int_map_get(&matcher->class_of, parents->items[i]->record->index));
  }
}

static void add_token_aliases(Matcher *matcher) {
  Target *target = matcher->target;
  TdRecordVec defs = target_defs(target, "TokenAlias");
  VEC_FOR (def, &defs) {
    MatcherClass *from = classes_token(matcher, target_string(target, *def, "FromToken"));
    MatcherClass *to = classes_token(matcher, target_string(target, *def, "ToToken"));
    from->record = *def;
    VEC_PUSH(target->arena, &from->parents, to);
  }
}

static void inherit(Arena *arena, MatcherClass *class, MatcherClass *superclass) {
  if (!matcher_is_subclass(class, superclass))
    VEC_PUSH(arena, &class->superclasses, superclass);
}

static void close_class(const Target *target, MatcherClass *class, unsigned nesting) {
  if (class->is_closed)
    return;
  if (class->root)
    target_fail(target, class->record, "'%.*s' is %s itself", STR_ARG(class->name),
                class->kind == MATCH_CLASS_TOKEN ? "an alias of" : "a subclass of");
  if (nesting > TARGET_NESTING_LIMIT)
    target_fail(target, class->record, "superclasses nest more than %d deep", TARGET_NESTING_LIMIT);
  class->root = class;
  VEC_FOR (parent, &class->parents) {
    close_class(target, *parent, nesting + 1);
    td_charge(target->records,
              (1 + (*parent)->superclasses.count) * (1 + class->superclasses.count / 32));
    inherit(target->arena, class, *parent);
    VEC_FOR (above, &(*parent)->superclasses)
      inherit(target->arena, class, *above);
  }
  if (class->parents.count) {
    class->root = class->parents.items[0]->root;
    class->depth = class->parents.items[0]->depth + 1;
  }
  class->is_closed = true;
}

#define ORDER_BY(a, b) \
  if ((a) != (b))      \
  return (a) < (b) ? -1 : 1

// Tokens, then registers, then operand classes; within each, the narrower before the wider.
static int compare_classes(const void *left, const void *right) {
  const MatcherClass *a = *(MatcherClass *const *)left, *b = *(MatcherClass *const *)right;
  ORDER_BY(a->kind, b->kind);
  ORDER_BY(a->is_intersection, b->is_intersection);
  if (a->kind == MATCH_CLASS_OPERAND && a->root != b->root)
    return str_compare(a->root->sort_name, b->root->sort_name);
  ORDER_BY(b->depth, a->depth);
  ORDER_BY(a->member_count, b->member_count);
  int order = str_compare(a->sort_name, b->sort_name);
  return order ? order : (int)a->id - (int)b->id;
}

static int compare_ids(const void *left, const void *right) {
  return (int)(*(MatcherClass *const *)left)->id - (int)(*(MatcherClass *const *)right)->id;
}

void classes_finish(Matcher *matcher) {
  add_token_aliases(matcher);
  classes_relate_registers(matcher);
  MatcherClass **classes = matcher->classes.items;
  size_t count = matcher->classes.count;
  for (size_t i = 1; i < count; i++)
    close_class(matcher->target, classes[i], 0);
  array_sort((void *)(classes + 1), count - 1, sizeof *classes, compare_classes);
  for (size_t i = 1; i < count; i++)
    classes[i]->id = i;
  for (size_t i = 1; i < count; i++)
    VEC_SORT(&classes[i]->superclasses, compare_ids);
}
