// Resolving. The order of the walk matters: it is the order in which anonymous records get their
// numbers.
#include "impl/tablegen/resolve.h"

#include "impl/tablegen/build.h"
#include "impl/tablegen/layout.h"

enum { MOST_OPERANDS = 5 };

// Keeps a large frame off the stack of the recursion that does not need it.
#define OUT_OF_LINE __attribute__((noinline))

// The variables that an operation binds in its last operand.
static void bound_names(const TdValue *value, const TdValue *names[2]) {
  bool is_operation = value->kind == TD_OPERATION;
  names[0] = names[1] = NULL;
  if (is_operation && (value->op == TD_OP_FOREACH || value->op == TD_OP_FILTER)) {
    names[0] = value->items[0];
  } else if (is_operation && value->op == TD_OP_FOLDL) {
    names[0] = value->items[2];
    names[1] = value->items[3];
  }
}

typedef struct Bound {
  const struct Bound *outer;
  const TdValue *names[2];
} Bound;

static bool is_free(TdContext *cx, const TdValue *value, const TdValue *name, const Bound *bound) {
  if (!value->mentions)
    return false;
  if (value->kind == TD_VARIABLE) {
    for (; bound; bound = bound->outer)
      if (bound->names[0] == value->items[0] || bound->names[1] == value->items[0])
        return false;
    return !name || name == value->items[0];
  }
  td_spend(cx, value->count);
  Bound inner = {.outer = bound};
  bound_names(value, inner.names);
  for (uint32_t i = 0; i < value->count; i++)
    if (is_free(cx, value->items[i], name,
                inner.names[0] && i + 1 == value->count ? &inner : bound))
      return true;
  return false;
}

bool td_mentions(TdContext *cx, const TdValue *value, const TdValue *name) {
  if (!name && value->mentions & (uint32_t)TD_MENTION_MEMBERS)
    return true;
  return is_free(cx, value, name, NULL);
}

static const TdValue *bound_value(TdResolver *resolver, const TdValue *name) {
  for (size_t i = 0; i < resolver->binding_count; i++) {
    TdBinding *binding = &resolver->bindings[i];
    if (binding->name != name) {
      if (name->symbol && binding->name->symbol == name->symbol)
        td_depart(resolver->site.cx, resolver->capture);
      continue;
    }
    if (binding->state == TD_BINDING_BUSY) {
      resolver->site.cx->cycles++;
      return NULL;
    }
    if (binding->state == TD_BINDING_FRESH && binding->value->mentions & resolver->mask &&
        resolver->binding_count > 1) {
      binding->state = TD_BINDING_BUSY;
      uint32_t missed = resolver->missed;
      binding->value = td_resolve_open(resolver, binding->value);
      resolver->missed = missed;
      binding->state = TD_BINDING_SETTLED;
    }
    return binding->value;
  }
  return NULL;
}

static const TdValue BUSY;

// A field that is unset has no value to give, and BUSY marks one that is being resolved.
static const TdValue *field_value(TdResolver *resolver, const TdValue *name) {
  TdContext *cx = resolver->site.cx;
  const TdRecord *record = resolver->site.record;
  int index = td_layout_find(record->layout, name);
  if (index < 0)
    return NULL;
  size_t slot = resolver->field_mark + (size_t)index;
  const TdValue *value = cx->stack.items[slot];
  if (value == &BUSY) {
    cx->cycles++;
    return NULL;
  }
  if (value)
    return value;
  value = record->values[index];
  if (value == cx->unset)
    return NULL;
  if (value->mentions & resolver->mask) {
    cx->stack.items[slot] = &BUSY;
    value = td_resolve_open(resolver, value);
  }
  return cx->stack.items[slot] = value;
}

static const TdValue *resolve_variable(TdResolver *resolver, const TdValue *variable) {
  const TdValue *name = variable->items[0], *value;
  bool final = resolver->site.final;
  for (; resolver->mode == TD_RESOLVE_THROUGH; resolver = resolver->outer) {
    for (size_t i = 0; i < COUNT_OF(resolver->hidden) && resolver->hidden[i]; i++) {
      if (resolver->hidden[i] == name)
        return variable;
      if (resolver->hidden[i]->symbol == name->symbol)
        td_depart(resolver->site.cx, TD_DEPARTURE_OPERATOR_CAPTURE);
    }
  }
  if (variable->op == TD_ROLE_ANONYMOUS) {
    if (resolver->mode == TD_RESOLVE_FIELDS && !final)
      td_depart(resolver->site.cx, TD_DEPARTURE_ANONYMOUS_NAME);
    if (resolver->mode == TD_RESOLVE_FIELDS)
      return variable == resolver->old_name ? resolver->new_name : name;
    return final ? name : variable;
  }
  if (resolver->mode == TD_RESOLVE_BINDINGS)
    value = bound_value(resolver, name);
  else
    value = variable->op == TD_ROLE_PARAMETER ? NULL : field_value(resolver, name);
  return value ? value : variable;
}

static TdResolver through(TdResolver *outer) {
  return (TdResolver){.site = outer->site,
                      .mask = outer->mask,
                      .stamp = td_new_stamp(outer->site.cx),
                      .mode = TD_RESOLVE_THROUGH,
                      .outer = outer,
                      .hidden = {NULL, NULL}};
}

static TdShape shape_of(const TdValue *value) {
  return (TdShape){
      .kind = value->kind, .op = value->op, .type = value->type, .integer = value->integer};
}

// Pops the items from `mark` into a value like `original`.
static const TdValue *rebuild(TdContext *cx, const TdValue *original, size_t mark, bool changed) {
  if (changed)
    return td_pop_node(cx, shape_of(original), mark);
  cx->stack.count = mark;
  return original;
}

// Resolves every `step`th item from `first` on. The stack holds a copy of the items at `mark`.
static bool resolve_items(TdResolver *resolver, const TdValue *value, size_t mark, uint32_t first,
                          uint32_t step) {
  bool changed = false;
  for (uint32_t i = first; i < value->count; i += step) {
    const TdValue *item = td_resolve(resolver, value->items[i]);
    resolver->site.cx->stack.items[mark + i] = item;
    changed |= item != value->items[i];
  }
  return changed;
}

static size_t push_copy(TdContext *cx, const TdValue *value) {
  size_t mark = cx->stack.count;
  td_push_items(cx, value->items, value->count);
  return mark;
}

static const TdValue *resolve_list(TdResolver *resolver, const TdValue *list) {
  size_t mark = push_copy(resolver->site.cx, list);
  return rebuild(resolver->site.cx, list, mark, resolve_items(resolver, list, mark, 0, 1));
}

static const TdValue *resolve_dag(TdResolver *resolver, const TdValue *dag) {
  TdContext *cx = resolver->site.cx;
  size_t mark = push_copy(cx, dag);
  bool changed = resolve_items(resolver, dag, mark, 2, 2);
  const TdValue *op = td_resolve(resolver, dag->items[0]);
  cx->stack.items[mark] = op;
  return rebuild(cx, dag, mark, changed || op != dag->items[0]);
}

// What bits are selected from. An arm of !if may make it an int; one that is too wide stays a cast.
static const TdValue *resolve_source(TdResolver *resolver, const TdValue *source) {
  TdContext *cx = resolver->site.cx;
  const TdValue *value = td_resolve_open(resolver, source);
  if (value->kind != TD_INT || source->type->kind != TD_TYPE_BITS ||
      td_convert(cx, value, source->type))
    return value;
  td_depart(cx, TD_DEPARTURE_WIDE_ARM);
  return td_coerce(cx, value, source->type);
}

OUT_OF_LINE static const TdValue *resolve_bits(TdResolver *resolver, const TdValue *bits) {
  TdContext *cx = resolver->site.cx;
  size_t mark = push_copy(cx, bits);
  const TdValue *source = NULL, *resolved = NULL;
  bool changed = false;
  for (uint32_t i = 0; i < bits->count; i++) {
    const TdValue *old = bits->items[i], *new;
    if (!(old->mentions & resolver->mask)) {
      resolver->missed |= old->mentions;
      continue;
    }
    if (old->kind == TD_BIT_OF) {
      if (old->items[0] != source)
        resolved = resolve_source(resolver, source = old->items[0]);
      new = resolved == source ? old : td_bit_of(cx, resolved, (size_t)old->integer);
    } else {
      new = td_resolve_open(resolver, old);
      new = new->kind == TD_BIT ? new : td_bit_of(cx, new, 0);
    }
    // An encoding keeps its references to operand fields, which are unset.
    if (new == old || (new == cx->unset && resolver->mode == TD_RESOLVE_FIELDS))
      continue;
    cx->stack.items[mark + i] = new;
    changed = true;
  }
  return rebuild(cx, bits, mark, changed);
}

// LLVM instantiates only if the arguments met no unresolved variable on the way, even one that then
// dropped out. Waiting likewise keeps its numbering, until the record is complete.
OUT_OF_LINE static const TdValue *resolve_instance(TdResolver *resolver, const TdValue *instance) {
  TdContext *cx = resolver->site.cx;
  // Look-ups by name in the arguments are settled by the new record, not by this one.
  TdResolver apart = through(resolver);
  TdResolver *inner = resolver->site.final ? &apart : resolver;
  apart.site.final = false;
  size_t mark = push_copy(cx, instance);
  bool changed = resolve_items(inner, instance, mark, 1, 1);
  // An iterator that the arguments still mention is either bound there, or keeps them open.
  uint32_t stalls = (uint32_t)TD_MENTION_MEMBERS | TD_MENTION_ITERATORS;
  for (size_t i = mark; i < cx->stack.count; i++)
    stalls &= ~(cx->stack.items[i]->mentions & TD_MENTION_ITERATORS);
  bool ready = changed && !(inner->missed & stalls);
  resolver->missed |= inner->missed;
  const TdValue *result =
      td_pop_instance(cx, instance->record, mark, td_instance_state(instance)->location,
                      ready || cx->lazy || resolver->site.final);
  if (result->kind == TD_DEF && !ready && !cx->lazy)
    td_depart(cx, TD_DEPARTURE_STALLED_INSTANCE);
  return result;
}

static const TdValue *resolve_undecided(TdResolver *resolver, const TdValue *arm) {
  resolver->site.cx->undecided_arms++;
  arm = td_resolve(resolver, arm);
  resolver->site.cx->undecided_arms--;
  return arm;
}

static const TdValue *resolve_if(TdResolver *resolver, const TdValue *value) {
  const TdValue *items[3] = {td_resolve(resolver, value->items[0])};
  int64_t condition;
  if (td_number(items[0], &condition))
    return td_resolve(resolver, value->items[condition ? 1 : 2]);
  items[1] = resolve_undecided(resolver, value->items[1]);
  items[2] = resolve_undecided(resolver, value->items[2]);
  if (memcmp(items, value->items, sizeof items) == 0)
    return value;
  return td_operation(resolver->site.cx, shape_of(value), items, 3);
}

// What !cond passes over matters only for the anonymous records that it makes.
static const TdValue *resolve_rejected(TdResolver *resolver, const TdValue *arm) {
  TdContext *cx = resolver->site.cx;
  if (cx->lazy)
    return cx->unset;
  cx->rejected_arms++;
  arm = td_resolve(resolver, arm);
  cx->rejected_arms--;
  return arm;
}

OUT_OF_LINE static const TdValue *resolve_cond(TdResolver *resolver, const TdValue *value) {
  TdContext *cx = resolver->site.cx;
  size_t mark = cx->stack.count;
  const TdValue *chosen = NULL;
  bool undecided = false;
  for (uint32_t i = 0; i < value->count; i += 2) {
    const TdValue *condition = value->items[i], *arm = value->items[i + 1];
    int64_t holds = 0;
    condition = chosen      ? resolve_rejected(resolver, condition)
                : undecided ? resolve_undecided(resolver, condition)
                            : td_resolve(resolver, condition);
    undecided |= !chosen && !td_number(condition, &holds);
    if (undecided)
      arm = resolve_undecided(resolver, arm);
    else if (holds)
      arm = chosen = td_resolve(resolver, arm);
    else
      arm = resolve_rejected(resolver, arm);
    td_push(cx, condition);
    td_push(cx, arm);
  }
  TdShape shape = shape_of(value);
  shape.mentions = TD_MENTION_PENDING;
  if (undecided)
    return td_pop_node(cx, shape, mark);
  if (!chosen)
    td_fail(cx, 0, "no condition is true in %s", td_show(cx, value));
  cx->stack.count = mark;
  const TdValue *items[] = {cx->bit[1], chosen};
  return td_apply(&(TdCall){resolver->site, shape, items, 2});
}

OUT_OF_LINE static const TdValue *resolve_body(TdResolver *resolver, const TdValue *loop) {
  TdResolver inner = through(resolver);
  bound_names(loop, inner.hidden);
  const TdValue *body = td_resolve(&inner, loop->items[loop->count - 1]);
  for (size_t i = 0; i < COUNT_OF(inner.hidden) && inner.hidden[i]; i++)
    inner.missed &= ~(td_iterator_mask(inner.hidden[i]) & TD_MENTION_ITERATORS);
  resolver->missed |= inner.missed;
  return body;
}

OUT_OF_LINE static const TdValue *resolve_operation(TdResolver *resolver, const TdValue *value) {
  const TdValue *items[MOST_OPERANDS];
  uint32_t count = value->count;
  items[0] = td_resolve(resolver, value->items[0]);
  const TdValue *shortcut = td_shortcut(resolver->site.cx, value->op, items[0]);
  if (shortcut)
    return shortcut;
  bool changed = items[0] != value->items[0];
  bool binds = value->op >= TD_OP_FOREACH && value->op <= TD_OP_FOLDL;
  for (uint32_t i = 1; i < count; i++) {
    if (binds && i + 1 == count) {
      items[i] = resolve_body(resolver, value);
    } else {
      items[i] = td_resolve(resolver, value->items[i]);
    }
    changed |= items[i] != value->items[i];
  }
  bool settles_late = value->op >= TD_OP_CAST && value->op <= TD_OP_INITIALIZED;
  if (!changed && !(settles_late && resolver->site.final))
    return value;
  return td_apply(&(TdCall){resolver->site, shape_of(value), items, count});
}

static const TdValue *resolve_compound(TdResolver *resolver, const TdValue *value) {
  const TdValue *owner;
  switch (value->kind) {
  case TD_BITS:
    return resolve_bits(resolver, value);
  case TD_LIST:
    return resolve_list(resolver, value);
  case TD_DAG:
    return resolve_dag(resolver, value);
  case TD_INSTANCE:
    return resolve_instance(resolver, value);
  case TD_BIT_OF:
  case TD_FIELD_OF:
    owner = resolve_source(resolver, value->items[0]);
    if (owner == value->items[0])
      return value;
    if (value->kind == TD_BIT_OF)
      return td_bit_of(resolver->site.cx, owner, (size_t)value->integer);
    return td_select_field(resolver->site, owner, value->items[1], value->type);
  default:
    return value->op == TD_OP_IF     ? resolve_if(resolver, value)
           : value->op == TD_OP_COND ? resolve_cond(resolver, value)
                                     : resolve_operation(resolver, value);
  }
}

const TdValue *td_resolve_open(TdResolver *resolver, const TdValue *value) {
  if (value->kind == TD_VARIABLE) {
    value = resolve_variable(resolver, value);
    resolver->missed |= value->mentions;
    return value;
  }
  TdContext *cx = resolver->site.cx;
  TdMemo *memo = td_memo(cx, value, resolver->stamp);
  if (memo->value == value && memo->stamp == resolver->stamp) {
    resolver->missed |= memo->missed;
    return memo->result;
  }
  td_spend(cx, 1);
  td_check_stack(cx);
  uint64_t cycles = cx->cycles;
  uint32_t missed = resolver->missed;
  resolver->missed = 0;
  const TdValue *result = resolve_compound(resolver, value);
  if (cx->cycles == cycles && !(cx->lazy && cx->undecided_arms))
    *memo = (TdMemo){value, result, resolver->stamp, resolver->missed};
  resolver->missed |= missed;
  return result;
}
