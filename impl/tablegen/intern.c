// Making values: each exists once, and knows what it holds, so that most never need a second look.
#include "impl/tablegen/intern.h"

#include <inttypes.h>

#include "impl/tablegen/layout.h"

static TdValue *new_value(TdContext *cx, TdValueKind kind, const TdType *type, size_t extra) {
  TdValue *value = arena_alloc(cx->arena, sizeof *value + extra);
  *value = (TdValue){.kind = kind, .concrete = true, .type = type, .weight = 1};
  return value;
}

static const TdValue *new_number(TdContext *cx, TdValueKind kind, int64_t integer) {
  TdValue *value = new_value(cx, kind, kind == TD_BIT ? cx->bit_type : cx->int_type, 0);
  value->integer = integer;
  return value;
}

static const TdValue *add(TdContext *cx, TdInternTable *table, uint64_t hash,
                          const TdValue *value) {
  td_spend(cx, 1);
  hash_index_add(cx->arena, &table->index, hash, table->values.count);
  VEC_PUSH(cx->arena, &table->values, value);
  return value;
}

void td_init_values(TdContext *cx) {
  TdValue *unset = new_value(cx, TD_UNSET, NULL, 0);
  unset->has_unset = true;
  cx->unset = unset;
  cx->bit[0] = new_number(cx, TD_BIT, 0);
  cx->bit[1] = new_number(cx, TD_BIT, 1);
  cx->no_names = td_list(cx, cx->string_type, NULL, 0);
  VEC_RESERVE(cx->arena, &cx->stack, 256);
}

const TdValue *td_int(TdContext *cx, int64_t integer) {
  uint64_t small = (uint64_t)integer + 1;
  if (small < TD_SMALL_INTS) {
    if (!cx->small_ints[small])
      cx->small_ints[small] = new_number(cx, TD_INT, integer);
    return cx->small_ints[small];
  }
  uint64_t hash = hash_combine(TD_INT, (uint64_t)integer);
  for (HashProbe probe = hash_probe(hash); hash_index_next(&cx->nodes.index, &probe);) {
    const TdValue *known = cx->nodes.values.items[probe.item];
    if (known->kind == TD_INT && known->integer == integer)
      return known;
  }
  return add(cx, &cx->nodes, hash, new_number(cx, TD_INT, integer));
}

static const TdValue *find_string(const TdContext *cx, Str text, bool is_code, uint64_t hash) {
  for (HashProbe probe = hash_probe(hash); hash_index_next(&cx->strings.index, &probe);) {
    const TdValue *known = cx->strings.values.items[probe.item];
    if (known->is_code == is_code && str_equal(td_text(known), text))
      return known;
  }
  return NULL;
}

const TdValue *td_known_string(const TdContext *cx, Str text) {
  return find_string(cx, text, false, str_hash(text));
}

static _Noreturn void fail_weight(TdContext *cx) {
  td_fail_limit(cx, 0, "a value passes the limit of %d MiB when written out",
                TD_WEIGHT_LIMIT >> 20);
}

const TdValue *td_string_as(TdContext *cx, Str text, bool is_code) {
  if (text.length >= TD_WEIGHT_LIMIT)
    fail_weight(cx);
  td_spend(cx, text.length / TD_BYTES_IN_STEP);
  uint64_t hash = str_hash(text);
  const TdValue *known = find_string(cx, text, is_code, hash);
  if (known)
    return known;
  TdValue *value = new_value(cx, TD_STRING, cx->string_type, text.length + 1);
  value->is_code = is_code;
  value->count = (uint32_t)text.length;
  value->weight += value->count;
  char *copy = (char *)value->items;
  if (text.length)
    memcpy(copy, text.data, text.length);
  copy[text.length] = '\0';
  return add(cx, &cx->strings, hash, value);
}

TdSymbol *td_symbol(TdContext *cx, const TdValue *string) {
  if (!string->symbol)
    ((TdValue *)string)->symbol = string->is_code ? td_symbol(cx, td_string(cx, td_text(string)))
                                                  : ARENA_NEW(cx->arena, TdSymbol);
  return string->symbol;
}

const TdValue *td_name(TdContext *cx, Str text) {
  const TdValue *name = td_string(cx, text);
  td_symbol(cx, name);
  return name;
}

const TdValue *td_fresh_name(TdContext *cx, const TdValue *name) {
  return arena_copy(cx->arena, name, sizeof *name + name->count + 1);
}

// Two words a step, and no step waits for the one before: bits have many items.
static uint64_t hash_node(const TdShape *shape, const TdValue *const *items, size_t count) {
  uint64_t hash = (uintptr_t)shape->type + (uint64_t)shape->integer * 31 +
                  ((uint64_t)(shape->kind << 8 | shape->op) << 48);
  uint64_t salt = 0x9e3779b97f4a7c15;
  for (size_t i = 0; i < count; i += 2) {
    uint64_t second = i + 1 < count ? (uintptr_t)items[i + 1] : 0;
    __uint128_t product = (__uint128_t)((uintptr_t)items[i] ^ salt) * (second ^ (salt * 5));
    hash += (uint64_t)product ^ (uint64_t)(product >> 64);
    salt += 0xd1b54a32d192ed03;
  }
  return hash_combine(hash, count);
}

static void summarize_items(TdContext *cx, TdValue *value) {
  bool concrete = value->kind <= TD_DAG, has_unset = false;
  uint32_t height = 0, mentions = value->mentions;
  uint64_t weight = 1;
  for (uint32_t i = 0; i < value->count; i++) {
    const TdValue *item = value->items[i];
    concrete &= item->concrete;
    has_unset |= item->has_unset;
    mentions |= item->mentions;
    weight += item->weight;
    height = item->height > height ? item->height : height;
  }
  if (height >= TD_NESTING_LIMIT)
    td_fail_limit(cx, 0, "a value nests deeper than the limit of %d", TD_NESTING_LIMIT);
  if (weight >= TD_WEIGHT_LIMIT)
    fail_weight(cx);
  value->concrete = concrete;
  value->has_unset = has_unset && (value->kind == TD_BITS || value->kind == TD_LIST);
  for (uint32_t i = 64; value->kind == TD_BITS && i < value->count; i++)
    value->is_too_wide |= value->items[i] == cx->bit[1];
  value->height = height + 1;
  value->mentions = mentions;
  value->weight = (uint32_t)weight;
}

const TdValue *td_node(TdContext *cx, TdShape shape, const TdValue *const *items, size_t count) {
  td_spend(cx, count / TD_ITEMS_IN_STEP);
  size_t size = count * sizeof *items;
  uint64_t hash = hash_node(&shape, items, count);
  for (HashProbe probe = hash_probe(hash); hash_index_next(&cx->nodes.index, &probe);) {
    const TdValue *known = cx->nodes.values.items[probe.item];
    if (known->kind == shape.kind && known->op == shape.op && known->count == count &&
        known->type == shape.type && known->integer == shape.integer &&
        (!count || memcmp(known->items, items, size) == 0))
      return known;
  }
  size_t state_size = shape.kind == TD_INSTANCE ? sizeof(TdInstanceState) : 0;
  TdValue *value = new_value(cx, shape.kind, shape.type, size + state_size);
  value->op = shape.op;
  value->count = (uint32_t)count;
  value->integer = shape.integer;
  value->mentions = shape.mentions;
  if (count)
    memcpy(value->items, items, size);
  if (state_size)
    *td_instance_state(value) = (TdInstanceState){0};
  summarize_items(cx, value);
  return add(cx, &cx->nodes, hash, value);
}

void td_check_length(TdContext *cx, uint64_t length) {
  if (length > TD_LIST_LIMIT)
    td_fail_limit(cx, 0, "a list of %" PRIu64 " elements passes the limit of %d", length,
                  TD_LIST_LIMIT);
}

const TdValue *td_list(TdContext *cx, const TdType *element, const TdValue *const *items,
                       size_t count) {
  td_check_length(cx, count);
  return td_node(cx, (TdShape){.kind = TD_LIST, .type = td_list_type(cx, element)}, items, count);
}

const TdValue *td_variable(TdContext *cx, const TdValue *name, const TdType *type, TdRole role,
                           uint32_t mention) {
  TdShape shape = {.kind = TD_VARIABLE, .op = role, .type = type, .mentions = mention};
  return td_node(cx, shape, &name, 1);
}

static uint32_t iterator_mention(const TdValue *name) {
  uint32_t mix = name->count + (unsigned char)td_text(name).data[0];
  return 1U << (TD_FIRST_ITERATOR_BIT + mix % TD_ITERATOR_BITS);
}

const TdValue *td_iterator(TdContext *cx, const TdValue *name, const TdType *type) {
  return td_variable(cx, name, type, TD_ROLE_ITERATOR, iterator_mention(name));
}

// A field of its name is visited too, to note that LLVM would take it for the iterator.
uint32_t td_iterator_mask(const TdValue *name) {
  return iterator_mention(name) | (name->symbol->is_field ? TD_MENTION_FIELD : 0);
}

const TdValue *td_def_value(TdContext *cx, TdRecord *record) {
  if (!record->as_value) {
    TdValue *value = new_value(cx, TD_DEF, td_layout_type(record->layout), 0);
    value->record = record;
    value->weight += record->name.length;
    record->as_value = value;
  }
  return record->as_value;
}

void td_push_items(TdContext *cx, const TdValue *const *items, size_t count) {
  td_spend(cx, count / TD_ITEMS_IN_STEP);
  VEC_RESERVE(cx->arena, &cx->stack, count);
  memcpy(cx->stack.items + cx->stack.count, items, count * sizeof *items);
  cx->stack.count += count;
}

const TdValue *td_pop_node(TdContext *cx, TdShape shape, size_t mark) {
  size_t count = cx->stack.count - mark;
  cx->stack.count = mark;
  return td_node(cx, shape, cx->stack.items + mark, count);
}

const TdValue *td_pop_list(TdContext *cx, const TdType *element, size_t mark) {
  size_t count = cx->stack.count - mark;
  cx->stack.count = mark;
  return td_list(cx, element, cx->stack.items + mark, count);
}

const TdValue *td_pop_bits(TdContext *cx, size_t mark) {
  const TdType *type = td_bits_type(cx, cx->stack.count - mark);
  return td_pop_node(cx, (TdShape){.kind = TD_BITS, .type = type}, mark);
}

const TdValue *td_pop_dag(TdContext *cx, size_t mark) {
  td_check_length(cx, (cx->stack.count - mark) / 2);
  return td_pop_node(cx, (TdShape){.kind = TD_DAG, .type = cx->dag_type}, mark);
}
