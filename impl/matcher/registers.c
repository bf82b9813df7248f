// Numbers the registers, makes the tuples, and finds each register class's members.
#include <ctype.h>

#include "impl/matcher/target.h"

// Takes a run of digits, or a run of anything else, from the front of `name`.
static Str take_run(Str *name) {
  size_t length = 1;
  bool digits = isdigit((unsigned char)name->data[0]);
  while (length < name->length && (bool)isdigit((unsigned char)name->data[length]) == digits)
    length++;
  Str run = str_slice(*name, 0, length);
  *name = str_from(*name, length);
  return run;
}

// Registers are numbered as LLVM numbers them, because the first of two with one name wins: by the
// number of runs in the name, then by its letters, then by its digits.
static int compare_register_names(Str a, Str b) {
  int by_letters = 0, by_digits = 0;
  while (a.length && b.length) {
    Str left = take_run(&a), right = take_run(&b);
    int *order = isdigit((unsigned char)left.data[0]) ? &by_digits : &by_letters;
    if (!*order && order == &by_digits)
      *order = (left.length > right.length) - (left.length < right.length);
    if (!*order)
      *order = str_compare(left, right);
  }
  if (a.length || b.length)
    return a.length ? 1 : -1;
  return by_letters ? by_letters : by_digits;
}

static int compare_registers(const void *left, const void *right) {
  const Register *a = *(Register *const *)left, *b = *(Register *const *)right;
  if (a->tuples != b->tuples)
    return td_compare_names(a->tuples ? a->tuples->name : STR(""),
                            b->tuples ? b->tuples->name : STR(""));
  if (a->position != b->position)
    return a->position < b->position ? -1 : 1;
  return compare_register_names(a->name, b->name);
}

static Register *add_register(Target *target, const TdRecord *record, Str name, Str asm_name) {
  if (target->registers.count > UINT16_MAX)
    target_fail(target, record, "a target may have at most %d registers", UINT16_MAX);
  Register *added = ARENA_NEW(target->arena, Register);
  *added = (Register){name,
                      asm_name,
                      record,
                      NULL,
                      td_get_int(record, "PositionOrder", 0),
                      target->registers.count};
  VEC_PUSH(target->arena, &target->registers, added);
  return added;
}

// Any def may pass through a set expression, as number 0, but only registers may come out.
static Numbers evaluate(Target *target, const TdRecord *owner, const TdValue *expression,
                        unsigned depth) {
  Numbers set = register_set_evaluate(target, owner, expression, depth);
  VEC_FOR (number, &set)
    if (!*number)
      target_fail(target, owner, "'%s' is neither a register nor a set of registers",
                  target->last_non_register->name.data);
  return set;
}

static Numbers make_tuples(Target *target, const TdRecord *record, unsigned depth) {
  const TdValue *columns = target_list(target, record, "SubRegs");
  const TdValue *asm_names = target_list(target, record, "RegAsmNames");
  if (columns->count != target_list(target, record, "SubRegIndices")->count)
    target_fail(target, record, "a tuple needs as many SubRegIndices as lists of registers");
  if (columns->count < 2)
    target_fail(target, record, "a tuple needs at least two lists of registers");
  Numbers *sets = ARENA_ARRAY(target->arena, Numbers, columns->count), tuples = {0};
  size_t count = SIZE_MAX;
  for (uint32_t i = 0; i < columns->count; i++) {
    sets[i] = evaluate(target, record, columns->items[i], depth);
    count = sets[i].count < count ? sets[i].count : count;
  }
  for (size_t row = 0; row < count; row++) {
    Buffer name = {.arena = target->arena};
    for (uint32_t i = 0; i < columns->count; i++) {
      buffer_add_text(&name, i ? "_" : "");
      buffer_add(&name, target->registers.items[sets[i].items[row]]->name);
    }
    td_charge(target->records, name.count);
    buffer_text(&name);
    if (asm_names->count && (row >= asm_names->count || asm_names->items[row]->kind != TD_STRING))
      target_fail(target, record, "RegAsmNames has no name for the tuple %s", name.items);
    Str asm_name = asm_names->count ? td_text(asm_names->items[row]) : STR("");
    const TdRecord *first = target->registers.items[sets[0].items[row]]->record;
    Register *tuple = add_register(target, first, buffer_str(&name), asm_name);
    tuple->tuples = record;
    VEC_PUSH(target->arena, &tuples, tuple->number);
  }
  return tuples;
}

const Numbers *registers_of(Target *target, const TdRecord *record, unsigned depth) {
  const IntMapEntry *known = int_map_find(&target->set_of, record->index);
  if (known && !known->value)
    target_fail(target, record, "'%s' is defined in terms of itself", record->name.data);
  if (known)
    return known->value;
  bool is_class = td_is_a(record, "RegisterClass");
  if (!is_class && !td_is_a(record, "RegisterTuples")) {
    target->last_non_register = record;
    return arena_copy(target->arena, &(Numbers){ARENA_NEW(target->arena, uint32_t), 1, 1},
                      sizeof(Numbers));
  }
  int_map_entry(target->arena, &target->set_of, record->index);
  Numbers *set = ARENA_NEW(target->arena, Numbers);
  *set = is_class ? evaluate(target, record, target_dag(target, record, "MemberList"), depth)
                  : make_tuples(target, record, depth);
  int_map_find(&target->set_of, record->index)->value = set;
  return set;
}

bool registers_within(const Target *target, const uint64_t *inner, const uint64_t *outer) {
  for (size_t i = 0; i < target->register_words; i++)
    if (inner[i] & ~outer[i])
      return false;
  return true;
}

static void read_sizes(const Target *target, RegisterClass *class) {
  const TdRecord *record = class->record;
  const TdValue *types = target_def_list(target, record, "RegTypes", "ValueType");
  if (!types->count)
    target_fail(target, record, "a register class needs at least one value type");
  const TdRecord *info = target_default_mode(td_get_def(record, "RegInfos"));
  if (info) {
    class->size = td_get_int(info, "RegSize", 0);
    class->spill_size = td_get_int(info, "SpillSize", 0);
    class->spill_alignment = td_get_int(info, "SpillAlignment", 0);
    return;
  }
  class->size = td_get_int(record, "Size", 0);
  if (!class->size)
    class->size = td_get_int(types->items[0]->record, "Size", 0);
  class->spill_size = class->size;
  class->spill_alignment = td_get_int(record, "Alignment", 0);
}

// Of several classes with the same members, the first in this order gives its name to them all.
static int compare_classes(const void *left, const void *right) {
  const RegisterClass *a = *(RegisterClass *const *)left, *b = *(RegisterClass *const *)right;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  if (a->spill_size != b->spill_size)
    return a->spill_size < b->spill_size ? -1 : 1;
  if (a->spill_alignment != b->spill_alignment)
    return a->spill_alignment < b->spill_alignment ? -1 : 1;
  return str_compare(a->record->name, b->record->name);
}

static void add_class(Target *target, const TdRecord *record) {
  const Numbers *members = registers_of(target, record, 0);
  uint64_t *bits = ARENA_ARRAY(target->arena, uint64_t, target->register_words);
  VEC_FOR (number, members)
    set_bit(bits, *number);
  RegisterClass *class = ARENA_NEW(target->arena, RegisterClass);
  *class = (RegisterClass){.record = record, .members = bits, .member_count = members->count};
  read_sizes(target, class);
  VEC_PUSH(target->arena, &target->register_classes, class);
  int_map_entry(target->arena, &target->register_class_of, record->index)->value = class;
}

// Tuples are made as sets need them, so the final numbers can be given only after that.
static void renumber(Target *target) {
  Register **registers = target->registers.items;
  size_t count = target->registers.count;
  uint32_t *new_numbers = ARENA_ARRAY(target->arena, uint32_t, count);
  array_sort((void *)(registers + 1), count - 1, sizeof *registers, compare_registers);
  Map names = {0};
  for (size_t i = 1; i < count; i++) {
    Register *reg = registers[i];
    if (map_find(&names, reg->name))
      target_fail(target, reg->tuples, "there is already a register called %s", reg->name.data);
    map_entry(target->arena, &names, reg->name);
    new_numbers[reg->number] = i;
    reg->number = i;
  }
  VEC_FOR (set, &target->set_of.entries)
    VEC_FOR (number, (Numbers *)set->value)
      *number = new_numbers[*number];
}

void registers_read(Target *target) {
  Arena *arena = target->arena;
  VEC_PUSH(arena, &target->registers, NULL);
  TdRecordVec defs = target_defs(target, "Register");
  VEC_FOR (def, &defs) {
    Register *added =
        add_register(target, *def, (*def)->name, target_string(target, *def, "AsmName"));
    Numbers *alone = ARENA_NEW(arena, Numbers);
    VEC_PUSH(arena, alone, added->number);
    int_map_entry(arena, &target->register_of, (*def)->index)->value = added;
    int_map_entry(arena, &target->set_of, (*def)->index)->value = alone;
  }
  defs = target_defs(target, "RegisterTuples");
  VEC_FOR (def, &defs)
    registers_of(target, *def, 0);
  renumber(target);
  target->register_words = target->registers.count / 64 + 1;
  defs = target_defs(target, "RegisterClass");
  if (!defs.count)
    target_fail(target, target->record, "the target has no RegisterClass");
  VEC_FOR (def, &defs)
    add_class(target, *def);
  VEC_SORT(&target->register_classes, compare_classes);
}
