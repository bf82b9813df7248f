// Expanding what waits in multiclasses and loops.
#include "impl/tablegen/expand.h"

typedef struct Expansion {
  TdContext *cx;
  VEC(TdBinding) bindings; // the outermost first
  VEC(TdBinding) working;  // the resolver's copy, the innermost first
  uint32_t mask;
  TdResolver resolver;
  bool stale; // the resolver has to be made anew
  bool final;
  Location defm;
  uint32_t loop_depth;
} Expansion;

static void expand_entries(Expansion *expansion, const TdEntries *entries, TdEntries *out);

// Entries share a resolver, and so its memos, for as long as nothing that it can see has changed.
static TdResolver *resolver_for(Expansion *expansion, TdRecord *record) {
  if (expansion->stale) {
    size_t count = expansion->bindings.count;
    expansion->working.count = 0;
    for (size_t i = count; i-- > 0;)
      VEC_PUSH(expansion->cx->arena, &expansion->working, expansion->bindings.items[i]);
    expansion->resolver =
        td_substitution(expansion->cx, record, expansion->working.items, count, expansion->mask);
    expansion->resolver.capture = TD_DEPARTURE_LOOP_CAPTURE;
  } else if (!record != !expansion->resolver.site.record) {
    expansion->resolver.stamp = td_new_stamp(expansion->cx);
  }
  expansion->stale = false;
  expansion->resolver.site.record = record;
  return &expansion->resolver;
}

static void emit(Expansion *expansion, TdEntry entry, TdEntries *out) {
  if (out) {
    VEC_PUSH(expansion->cx->arena, out, entry);
  } else {
    td_execute(expansion->cx, entry);
    expansion->stale = true;
  }
}

static const TdValue *resolve_list(Expansion *expansion, const TdLoop *loop) {
  TdContext *cx = expansion->cx;
  TdFrame frame;
  td_enter(cx, &frame, NULL, loop->location);
  const TdValue *list = td_resolve(resolver_for(expansion, NULL), loop->list);
  if (expansion->final && list->kind == TD_OPERATION && list->op == TD_OP_IF) {
    // The condition cannot wait for a later def, as in `if !exists<C>("name")`.
    TdResolver last = expansion->resolver;
    last.site.final = true;
    last.mask |= TD_MENTION_PENDING;
    last.stamp = td_new_stamp(cx);
    const TdValue *condition = td_resolve(&last, list->items[0]);
    int64_t holds;
    if (!td_number(condition, &holds))
      td_fail(cx, 0, "the condition %s cannot be resolved to a number", td_show(cx, condition));
    list = list->items[holds ? 1 : 2];
  }
  if (expansion->final && list->kind != TD_LIST)
    td_fail(cx, 0, "%s cannot be resolved to a list", td_show(cx, list));
  td_leave(cx);
  return list;
}

static void expand_loop(Expansion *expansion, const TdLoop *loop, TdEntries *out) {
  TdContext *cx = expansion->cx;
  const TdValue *list = resolve_list(expansion, loop);
  uint32_t mask = expansion->mask;
  td_check_stack(cx);
  expansion->loop_depth++;
  if (list->kind != TD_LIST) {
    TdLoop *rest = ARENA_NEW(cx->arena, TdLoop);
    *rest = (TdLoop){.iterator = loop->iterator, .list = list, .location = loop->location};
    expand_entries(expansion, &loop->body, &rest->body);
    emit(expansion, (TdEntry){.loop = rest}, out);
  } else if (!loop->iterator) {
    if (list->count)
      expand_entries(expansion, &loop->body, out);
  } else {
    expansion->mask |= td_iterator_mask(loop->iterator);
    cx->here = loop->location;
    td_spend(cx, 4 * (uint64_t)list->count);
    for (uint32_t i = 0; i < list->count; i++) {
      VEC_PUSH(cx->arena, &expansion->bindings,
               (TdBinding){.name = loop->iterator, .value = list->items[i]});
      expansion->stale = true;
      expand_entries(expansion, &loop->body, out);
      expansion->bindings.count--;
    }
    expansion->mask = mask;
    expansion->stale = true;
  }
  expansion->loop_depth--;
}

static TdRecord *expand_record(Expansion *expansion, const TdRecord *prototype) {
  TdContext *cx = expansion->cx;
  TdRecord *record = td_copy_record(cx, prototype);
  if (expansion->defm) {
    TdOrigin origin = {expansion->defm, expansion->loop_depth > 0, record->origin};
    record->origin = arena_copy(cx->arena, &origin, sizeof origin);
  }
  TdFrame frame;
  td_enter(cx, &frame, record, 0);
  td_resolve_record(resolver_for(expansion, record));
  td_leave(cx);
  return record;
}

static void expand_check(Expansion *expansion, const TdCheck *original, TdEntries *out) {
  TdContext *cx = expansion->cx;
  TdFrame frame;
  td_enter(cx, &frame, NULL, original->location);
  TdCheck check = td_resolve_check(resolver_for(expansion, NULL), *original);
  td_leave(cx);
  emit(expansion, (TdEntry){.check = out ? arena_copy(cx->arena, &check, sizeof check) : &check},
       out);
}

static void expand_entries(Expansion *expansion, const TdEntries *entries, TdEntries *out) {
  td_spend(expansion->cx, entries->count);
  // A multiclass may derive from itself, so `out` may be `entries`.
  for (size_t i = 0, count = entries->count; i < count; i++) {
    TdEntry entry = entries->items[i];
    if (entry.loop)
      expand_loop(expansion, entry.loop, out);
    else if (entry.check)
      expand_check(expansion, entry.check, out);
    else
      emit(expansion, (TdEntry){.record = expand_record(expansion, entry.record)}, out);
  }
}

void td_expand_loop(TdContext *cx, const TdLoop *loop, bool final, TdEntries *out) {
  expand_loop(&(Expansion){.cx = cx, .stale = true, .final = final}, loop, out);
}

void td_expand_multiclass(TdContext *cx, const TdTemplate *multiclass, TdArguments arguments,
                          const TdValue *name, Location defm, bool final, TdEntries *out) {
  Expansion expansion = {.cx = cx,
                         .mask = multiclass->name_variable->mentions,
                         .stale = true,
                         .final = final,
                         .defm = defm};
  VEC_RESERVE(cx->arena, &expansion.bindings, multiclass->parameters.count + 1);
  expansion.bindings.count =
      td_bind_arguments(multiclass, arguments, name, expansion.bindings.items);
  expand_entries(&expansion, &multiclass->entries, out);
}

void td_execute(TdContext *cx, TdEntry entry) {
  if (entry.loop)
    td_expand_loop(cx, entry.loop, true, NULL);
  else if (entry.check)
    td_run_check(cx, entry.check);
  else
    td_define(cx, entry.record);
}
