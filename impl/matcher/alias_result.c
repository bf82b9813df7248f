// Lines the arguments of an InstAlias's result up with the operands of its instruction.
#include "impl/matcher/build.h"

typedef struct Reader {
  Target *target;
  const TdRecord *alias;
  const TdValue *dag;
  size_t next;
  AliasResult *result;
} Reader;

bool operand_is_implied(const Instruction *instruction, const Operand *operand) {
  int tied_to = instruction->slots[operand->first_slot].tied_to;
  return operand->type->width == 1 && tied_to >= 0 &&
         instruction_operand_at(instruction, tied_to)->type == operand->type;
}

bool operand_is_parsed_in_parts(const OperandType *type) {
  return type->width > 1 &&
         (!type->match_class || str_is(td_get_string(type->match_class, "Name"), "Imm"));
}

static bool class_fits(const Target *target, const RegisterClass *given,
                       const RegisterClass *wanted) {
  return given == wanted ||
         (registers_within(target, given->members, wanted->members) &&
          wanted->size <= given->size && wanted->spill_size <= given->spill_size &&
          wanted->spill_alignment > 0 && given->spill_alignment % wanted->spill_alignment == 0);
}

static const RegisterClass *registers_of_type(Target *target, const OperandType *type) {
  const TdRecord *inner = NULL;
  if (type->parts && td_is_a(type->record, "OptionalDefOperand"))
    inner = td_as_def(td_dag_argument(type->parts, 0));
  return inner ? operand_type(target, inner)->registers : type->registers;
}

static bool register_fits(const Reader *r, const Register *reg, const OperandType *wanted) {
  const RegisterClass *class = registers_of_type(r->target, wanted);
  if (class && !bit_is_set(class->members, reg->number))
    target_fail(r->target, r->alias, "the register %s is not in the class %s", reg->name.data,
                class->record->name.data);
  return class;
}

static bool type_fits(const Target *target, const OperandType *given, const OperandType *wanted) {
  if ((given == wanted && target->before_llvm_22) ||
      (given->by_mode && given->by_mode == wanted->by_mode))
    return true;
  if (given->registers)
    return wanted->registers && class_fits(target, given->registers, wanted->registers);
  return given->is_operand && wanted->is_operand &&
         (!target->before_llvm_22 ||
          td_get(given->record, "Type") == td_get(wanted->record, "Type"));
}

// Takes the next argument if it suits an operand of this type.
static bool take(Reader *r, const OperandType *wanted, bool is_compound, AliasArgument *argument) {
  if (r->next == td_dag_count(r->dag))
    target_fail(r->target, r->alias, "the result gives '%s' too few operands",
                r->result->instruction->name.data);
  if (!wanted)
    return false;
  const TdValue *value = td_dag_argument(r->dag, r->next);
  const TdRecord *def = td_as_def(value);
  const Register *reg = def ? int_map_get(&r->target->register_of, def->index) : NULL;
  argument->name = td_dag_name(r->dag, r->next);
  if (reg || (def && str_is(def->name, "zero_reg"))) {
    if (!r->target->before_llvm_22 && !wanted->registers && !wanted->by_mode)
      return false;
    if (reg && !register_fits(r, reg, wanted))
      return false;
    argument->kind = MATCH_STEP_REGISTER;
    argument->value = reg ? reg->number : 0;
  } else if (def) {
    argument->kind = MATCH_STEP_OPERAND;
    argument->type = operand_type(r->target, def);
    if (!type_fits(r->target, argument->type, wanted))
      return false;
    if (!argument->name.length)
      target_fail(r->target, r->alias, "'%s' in the result needs a $name", def->name.data);
  } else {
    argument->kind = MATCH_STEP_IMMEDIATE;
    if (is_compound || !wanted->is_operand || !td_as_integer(value, &argument->value))
      return false;
  }
  if (argument->kind != MATCH_STEP_OPERAND && argument->name.length &&
      (reg || !def || !r->target->before_llvm_22))
    target_fail(r->target, r->alias, "the constant '%s' in the result must not have a $name",
                td_value_brief(r->target->arena, value));
  r->next++;
  return true;
}

static _Noreturn void fail_to_fit(const Reader *r, const Operand *operand) {
  const char *type = operand->type->record->name.data;
  const char *hint = operand->type->parts && !r->target->before_llvm_22
                         ? str_format(r->target->arena, "; its %u parts are given as (%s ...)",
                                      operand->type->width, type)
                         : "";
  target_fail(r->target, r->alias, "'%s' in the result does not suit the operand %s:$%s%s",
              td_value_brief(r->target->arena, td_dag_argument(r->dag, r->next)), type,
              operand->name.data, hint);
}

// A compound operand is given whole, or as (type part, ...).
static void read_operand(Reader *r, const Operand *operand) {
  const OperandType *type = operand->type;
  AliasArgument whole = {.operand = operand, .part = -1};
  if (take(r, type, type->parts, &whole)) {
    VEC_PUSH(r->target->arena, &r->result->arguments, whole);
    return;
  }
  Reader inner = {r->target, r->alias, td_dag_argument(r->dag, r->next), 0, r->result};
  if (!type->parts || inner.dag->kind != TD_DAG ||
      td_as_def(td_dag_operator(inner.dag)) != type->record ||
      td_dag_count(inner.dag) != type->width)
    fail_to_fit(r, operand);
  for (uint32_t i = 0; i < type->width; i++) {
    AliasArgument part = {.operand = operand, .part = (int)i};
    if (!take(&inner, r->result->instruction->slots[operand->first_slot + i].type, false, &part))
      fail_to_fit(&inner, operand);
    VEC_PUSH(r->target->arena, &r->result->arguments, part);
  }
  r->next++;
}

// Before LLVM 22 the parts simply follow each other, and a whole may stand for ${whole.part}.
static void read_flat_operand(Reader *r, const Operand *operand) {
  Arena *arena = r->target->arena;
  const OperandType *type = operand->type;
  const Slot *slots = r->result->instruction->slots + operand->first_slot;
  AliasArgument whole = {.operand = operand, .part = -1};
  bool given_whole = take(r, type, type->width > 1, &whole);
  if (given_whole && !operand_is_parsed_in_parts(type)) {
    VEC_PUSH(arena, &r->result->arguments, whole);
    return;
  }
  if (type->width == 1)
    fail_to_fit(r, operand);
  for (uint32_t i = 0; i < type->width; i++) {
    AliasArgument part = {MATCH_STEP_OPERAND, .type = slots[i].type, .operand = operand, .part = i};
    if (given_whole)
      part.name =
          str_of(str_format(arena, "%s.%s", whole.name.data, td_dag_name(type->parts, i).data));
    else if (!take(r, slots[i].type, false, &part))
      fail_to_fit(r, operand);
    VEC_PUSH(arena, &r->result->arguments, part);
  }
}

static void check_names(const Reader *r) {
  for (size_t i = 0; i < td_dag_count(r->dag); i++) {
    Str name = td_dag_name(r->dag, i);
    for (size_t j = 0; name.length && j < i; j++)
      if (str_equal(name, td_dag_name(r->dag, j)) && td_as_def(td_dag_argument(r->dag, i)) &&
          td_dag_argument(r->dag, i) != td_dag_argument(r->dag, j))
        target_fail(r->target, r->alias, "$%s has two types in the result", name.data);
  }
}

void alias_result_read(Target *target, const TdRecord *alias, AliasResult *result) {
  Reader r = {target, alias, target_dag(target, alias, "ResultInst"), 0, result};
  const TdRecord *head = td_as_def(td_dag_operator(r.dag));
  const Instruction *instruction = head ? int_map_get(&target->instruction_of, head->index) : NULL;
  if (!instruction)
    target_fail(target, alias, "the result must begin with one of the target's instructions");
  result->instruction = instruction;
  result->arguments.count = 0;
  for (uint32_t i = 0; i < instruction->operand_count; i++)
    if (!operand_is_implied(instruction, &instruction->operands[i]))
      (target->before_llvm_22 ? read_flat_operand : read_operand)(&r, &instruction->operands[i]);
  if (r.next != td_dag_count(r.dag))
    target_fail(target, alias, "the result gives '%s' too many operands", instruction->name.data);
  check_names(&r);
}
