// Set expressions, which list a register class's members: (add (sequence "R%u", 0, 7), SP).
#include <ctype.h>

#include "impl/matcher/target.h"

typedef struct Expression {
  Target *target;
  const TdRecord *owner;
  const TdValue *dag;
  unsigned depth;
} Expression;

static _Noreturn void fail(const Expression *e, const char *problem) {
  target_fail(e->target, e->owner, "%s in %s", problem, td_value_brief(e->target->arena, e->dag));
}

static void expect_arguments(const Expression *e, size_t least, size_t most) {
  if (td_dag_count(e->dag) < least || td_dag_count(e->dag) > most)
    fail(e, td_dag_count(e->dag) < least ? "too few arguments" : "too many arguments");
}

static Numbers set_argument(const Expression *e, size_t index) {
  Numbers set =
      register_set_evaluate(e->target, e->owner, td_dag_argument(e->dag, index), e->depth + 1);
  td_charge(e->target->records, set.count);
  return set;
}

static int64_t number_argument(const Expression *e, size_t index, int64_t least) {
  const TdValue *value = td_dag_argument(e->dag, index);
  if (value->kind != TD_INT)
    fail(e, "expected an integer");
  if (value->integer < least)
    fail(e, str_format(e->target->arena, "expected at least %d", (int)least));
  return value->integer;
}

static void append(Target *target, Numbers *to, const Numbers *from) {
  td_charge(target->records, from->count);
  VEC_FOR (number, from)
    VEC_PUSH(target->arena, to, *number);
}

static uint64_t *marks_of(Target *target, const Numbers *set) {
  uint64_t *marks = ARENA_ARRAY(target->arena, uint64_t, target->registers.count / 64 + 1);
  VEC_FOR (number, set)
    set_bit(marks, *number);
  return marks;
}

static Numbers without_repeats(Target *target, Numbers set) {
  uint64_t *seen = marks_of(target, &(Numbers){0});
  size_t kept = 0;
  VEC_FOR (number, &set) {
    if (!bit_is_set(seen, *number))
      set.items[kept++] = *number;
    set_bit(seen, *number);
  }
  set.count = kept;
  return set;
}

static Numbers union_from(const Expression *e, size_t first) {
  Numbers all = {0};
  for (size_t i = first; i < td_dag_count(e->dag); i++) {
    Numbers part = set_argument(e, i);
    append(e->target, &all, &part);
  }
  return without_repeats(e->target, all);
}

// The members of the first argument that are, or are not, in the others.
static Numbers filter(const Expression *e, bool keep_common) {
  expect_arguments(e, 2, keep_common ? 2 : SIZE_MAX);
  Numbers first = set_argument(e, 0), others = union_from(e, 1), result = {0};
  const uint64_t *common = marks_of(e->target, &others);
  VEC_FOR (number, &first)
    if (bit_is_set(common, *number) == keep_common)
      VEC_PUSH(e->target->arena, &result, *number);
  return result;
}

static Numbers pick(const Expression *e, uint64_t start, uint64_t end, uint64_t stride) {
  Numbers set = set_argument(e, 0), result = {0};
  for (uint64_t i = start; i < end && i < set.count; i += stride)
    VEC_PUSH(e->target->arena, &result, set.items[i]);
  return result;
}

static Numbers rotate(const Expression *e, bool left) {
  Numbers set = set_argument(e, 0), result = {0};
  int64_t distance = number_argument(e, 1, INT64_MIN), count = (int64_t)set.count;
  for (int64_t i = 0; i < count; i++) {
    int64_t shift = left ? distance % count : -(distance % count);
    VEC_PUSH(e->target->arena, &result, set.items[(i + count + shift) % count]);
  }
  return result;
}

static Numbers interleave(const Expression *e) {
  size_t count = td_dag_count(e->dag), longest = 0;
  Numbers *sets = ARENA_ARRAY(e->target->arena, Numbers, count), result = {0};
  for (size_t i = 0; i < count; i++) {
    sets[i] = set_argument(e, i);
    longest = sets[i].count > longest ? sets[i].count : longest;
  }
  td_charge(e->target->records, longest * count);
  for (size_t position = 0; position < longest; position++)
    for (size_t i = 0; i < count; i++)
      if (position < sets[i].count)
        VEC_PUSH(e->target->arena, &result, sets[i].items[position]);
  return without_repeats(e->target, result);
}

// The pattern is the description's, so it is never handed to printf.
static Str sequence_name(const Expression *e, Str pattern, unsigned number) {
  Buffer name = {.arena = e->target->arena};
  buffer_add(&name, str_cut(&pattern, '%'));
  if (!pattern.length)
    return buffer_str(&name);
  int width = 0;
  if (pattern.length > 2 && pattern.data[0] == '0' && isdigit((unsigned char)pattern.data[1])) {
    width = pattern.data[1] - '0';
    pattern = str_from(pattern, 2);
  }
  if (strchr("udi", pattern.data[0]))
    buffer_format(&name, "%0*u", width, number);
  else if (pattern.data[0] == 'x' || pattern.data[0] == 'X')
    buffer_format(&name, pattern.data[0] == 'x' ? "%0*x" : "%0*X", width, number);
  else
    fail(e, "expected %u, %d, %x or %X");
  buffer_add(&name, str_from(pattern, 1));
  return buffer_str(&name);
}

static Numbers sequence(const Expression *e) {
  expect_arguments(e, 3, 4);
  const TdValue *pattern = td_dag_argument(e->dag, 0);
  if (pattern->kind != TD_STRING)
    fail(e, "expected a pattern such as \"R%u\"");
  int64_t first = number_argument(e, 1, 0), last = number_argument(e, 2, 0);
  int64_t stride = td_dag_count(e->dag) == 4 ? number_argument(e, 3, 1) : 1;
  if (first > UINT16_MAX || last > UINT16_MAX)
    fail(e, "expected at most 65535");
  Numbers result = {0};
  int64_t steps = (first < last ? last - first : first - last) / stride;
  for (int64_t i = 0; i <= steps; i++) {
    Str name = sequence_name(e, td_text(pattern), first + (first < last ? i : -i) * stride);
    const TdRecord *def = td_find_def(e->target->records, name);
    if (!def)
      fail(e, str_format(e->target->arena, "there is no def named '%.*s'", STR_ARG(name)));
    append(e->target, &result, registers_of(e->target, def, e->depth + 1));
  }
  return without_repeats(e->target, result);
}

static Numbers apply(const Expression *e) {
  const TdValue *dag = e->dag;
  if (dag_operator_is(dag, "add"))
    return union_from(e, 0);
  if (dag_operator_is(dag, "sub") || dag_operator_is(dag, "and"))
    return filter(e, dag_operator_is(dag, "and"));
  if (dag_operator_is(dag, "sequence"))
    return sequence(e);
  if (dag_operator_is(dag, "interleave"))
    return interleave(e);
  bool shl = dag_operator_is(dag, "shl"), trunc = dag_operator_is(dag, "trunc");
  bool rotl = dag_operator_is(dag, "rotl"), rotr = dag_operator_is(dag, "rotr");
  if (!shl && !trunc && !rotl && !rotr && !dag_operator_is(dag, "decimate"))
    fail(e, "unknown set operator");
  expect_arguments(e, 2, 2);
  if (shl)
    return pick(e, number_argument(e, 1, 0), UINT64_MAX, 1);
  if (trunc)
    return pick(e, 0, number_argument(e, 1, 0), 1);
  if (rotl || rotr)
    return rotate(e, rotl);
  return pick(e, 0, UINT64_MAX, number_argument(e, 1, 1));
}

Numbers register_set_evaluate(Target *target, const TdRecord *owner, const TdValue *expression,
                              unsigned depth) {
  if (depth > TARGET_NESTING_LIMIT)
    target_fail(target, owner, "register sets nest more than %d deep", TARGET_NESTING_LIMIT);
  td_charge(target->records, 1 + target->registers.count / 512);
  if (expression->kind == TD_DAG)
    return apply(&(Expression){target, owner, expression, depth});
  Numbers result = {0};
  if (expression->kind == TD_LIST) {
    for (uint32_t i = 0; i < expression->count; i++) {
      Numbers part = register_set_evaluate(target, owner, expression->items[i], depth + 1);
      append(target, &result, &part);
    }
    return without_repeats(target, result);
  }
  const TdRecord *def = td_as_def(expression);
  if (!def)
    target_fail(target, owner, "'%s' is neither a register nor a set of registers",
                td_value_brief(target->arena, expression));
  // Shared with its owner, so callers only read it.
  return *registers_of(target, def, depth + 1);
}
