// Instructions: their operands, taken apart into slots, and the ties between those.
#include "impl/matcher/target.h"

#include <ctype.h>

enum { SLOT_LIMIT = UINT8_MAX };

const OperandType *operand_type(Target *target, const TdRecord *record) {
  OperandType *type = int_map_get(&target->type_of, record->index);
  if (type)
    return type;
  type = ARENA_NEW(target->arena, OperandType);
  *type = (OperandType){.record = record, .width = 1, .is_operand = td_is_a(record, "Operand")};
  const TdRecord *registers = record;
  if (td_is_a(record, "RegisterOperand"))
    registers = td_get_def(record, "RegClass");
  if (type->is_operand || registers != record)
    type->match_class = td_get_def(record, "ParserMatchClass");
  if (registers) {
    type->registers = int_map_get(&target->register_class_of, registers->index);
    type->by_mode = td_is_a(registers, "RegClassByHwMode") ? registers : NULL;
  }
  if (type->is_operand) {
    const TdValue *parts = target_dag(target, record, "MIOperandInfo");
    if (!dag_operator_is(parts, "ops"))
      target_fail(target, record, "MIOperandInfo must have the form (ops ...)");
    if (td_dag_count(parts)) {
      type->parts = parts;
      type->width = td_dag_count(parts);
    }
  }
  int_map_entry(target->arena, &target->type_of, record->index)->value = type;
  return type;
}

const Operand *instruction_operand(const Instruction *instruction, Str name) {
  for (uint32_t i = 0; i < instruction->operand_count; i++)
    if (str_equal(instruction->operands[i].name, name))
      return &instruction->operands[i];
  return NULL;
}

const Operand *instruction_operand_at(const Instruction *instruction, uint32_t slot) {
  const Operand *operand = instruction->operands;
  while (operand->first_slot + operand->type->width <= slot)
    operand++;
  return operand;
}

int instruction_slot(const Instruction *instruction, Str name) {
  Str part = name;
  const Operand *operand = instruction_operand(instruction, str_cut(&part, '.'));
  if (operand && !part.length)
    return (int)operand->first_slot;
  for (uint32_t i = 0; operand && operand->type->parts && i < operand->type->width; i++)
    if (str_equal(td_dag_name(operand->type->parts, i), part))
      return (int)(operand->first_slot + i);
  for (uint32_t i = 0; name.length && i < instruction->slot_count; i++)
    if (str_equal(instruction->slots[i].name, name))
      return (int)i;
  return -1;
}

static bool may_be_operand(const OperandType *type) {
  return type->is_operand || type->registers || type->by_mode ||
         td_is_a(type->record, "PointerLikeRegClass") || td_is_a(type->record, "unknown_class");
}

// `part_names` is the dag in (ins (memory $base, $offset):$address), or NULL.
static void add_slots(Target *target, Instruction *instruction, const OperandType *type,
                      const TdValue *part_names) {
  if (part_names && td_dag_count(part_names) != type->width)
    target_fail(target, instruction->record, "'%s' has %u parts, but %zu are named",
                type->record->name.data, type->width, td_dag_count(part_names));
  if (instruction->slot_count + type->width > SLOT_LIMIT)
    target_fail(target, instruction->record, "an instruction may have at most %d operands",
                SLOT_LIMIT);
  for (uint32_t i = 0; i < type->width; i++) {
    Slot slot = {.name = STR(""), .type = type, .tied_to = -1};
    if (type->parts) {
      const TdRecord *part = td_as_def(td_dag_argument(type->parts, i));
      slot.type = part ? operand_type(target, part) : NULL;
      slot.name = td_dag_name(type->parts, i);
    }
    if (part_names) {
      slot.name = td_dag_name(part_names, i);
      if (!slot.name.length || td_dag_argument(part_names, i)->kind != TD_UNSET)
        target_fail(target, instruction->record, "part %u of %s must be just a $name", i,
                    td_value_brief(target->arena, part_names));
    }
    instruction->slots[instruction->slot_count++] = slot;
  }
}

static void add_operands(Target *target, Instruction *instruction, const char *field,
                         const char *head) {
  const TdRecord *record = instruction->record;
  const TdValue *list = target_dag(target, record, field);
  if (!dag_operator_is(list, head))
    target_fail(target, record, "%s must have the form (%s ...)", field, head);
  for (size_t i = 0; i < td_dag_count(list); i++) {
    const TdValue *argument = td_dag_argument(list, i);
    const TdValue *part_names = argument->kind == TD_DAG ? argument : NULL;
    const TdRecord *def = td_as_def(part_names ? td_dag_operator(argument) : argument);
    if (def && str_is(def->name, "variable_ops"))
      continue;
    const OperandType *type = def ? operand_type(target, def) : NULL;
    if (!type || !may_be_operand(type))
      target_fail(target, record, "'%s' in %s is neither an Operand nor a register class",
                  td_value_brief(target->arena, argument), field);
    Str name = td_dag_name(list, i);
    if (!name.length)
      target_fail(target, record, "operand %zu in %s has no $name", i, field);
    if (instruction_operand(instruction, name))
      target_fail(target, record, "two operands are named $%s", name.data);
    Operand operand = {name, type, instruction->slot_count};
    add_slots(target, instruction, type, part_names);
    instruction->operands[instruction->operand_count++] = operand;
  }
}

static int constrained_slot(const Target *target, const Instruction *instruction, Str text) {
  Str name = str_trim(text);
  if (!str_consume(&name, STR("$")))
    target_fail(target, instruction->record, "expected a $name in Constraints, not '%.*s'",
                STR_ARG(name));
  int slot = instruction_slot(instruction, name);
  if (slot < 0)
    target_fail(target, instruction->record, "Constraints names $%.*s, which is not an operand",
                STR_ARG(name));
  const Operand *whole = instruction_operand(instruction, name);
  if (whole && whole->type->width > 1)
    target_fail(target, instruction->record,
                "Constraints must name one part of $%.*s, not all of it", STR_ARG(name));
  return slot;
}

static void tie(const Target *target, Instruction *instruction, Str constraint) {
  const TdRecord *record = instruction->record;
  Str right = constraint, left = str_cut(&right, '=');
  if (!left.length || !right.length || !isblank((unsigned char)left.data[left.length - 1]) ||
      !isblank((unsigned char)right.data[0]))
    target_fail(target, record,
                "expected '$a = $b', with the blanks, or '@earlyclobber $a', not '%.*s'",
                STR_ARG(constraint));
  int a = constrained_slot(target, instruction, left);
  int b = constrained_slot(target, instruction, right);
  int output = a < b ? a : b, input = a < b ? b : a;
  if (output >= (int)instruction->output_slot_count || input < (int)instruction->output_slot_count)
    target_fail(target, record, "'%.*s' must tie an input to an output", STR_ARG(constraint));
  for (uint32_t i = 0; i < instruction->slot_count; i++)
    if (instruction->slots[i].tied_to == output || instruction->slots[input].tied_to >= 0)
      target_fail(target, record, "'%.*s' ties an operand that is tied already",
                  STR_ARG(constraint));
  instruction->slots[input].tied_to = output;
}

static void add_instruction(Target *target, const TdRecord *record) {
  Arena *arena = target->arena;
  Operand operands[SLOT_LIMIT];
  Slot slots[SLOT_LIMIT];
  Instruction read = {.record = record,
                      .name = record->name,
                      .operands = operands,
                      .slots = slots,
                      .number = target->instructions.count};
  add_operands(target, &read, "OutOperandList", "outs");
  read.output_slot_count = read.slot_count;
  add_operands(target, &read, "InOperandList", "ins");
  for (Str rest = td_get_string(record, "Constraints"); rest.length;) {
    Str constraint = str_trim(str_cut(&rest, ','));
    if (str_consume(&constraint, STR("@earlyclobber")))
      constrained_slot(target, &read, constraint);
    else if (constraint.length)
      tie(target, &read, constraint);
  }
  read.operands = arena_copy(arena, operands, read.operand_count * sizeof *operands);
  read.slots = arena_copy(arena, slots, read.slot_count * sizeof *slots);
  Instruction *instruction = arena_copy(arena, &read, sizeof read);
  VEC_PUSH(arena, &target->instructions, instruction);
  int_map_entry(arena, &target->instruction_of, record->index)->value = instruction;
}

// Pseudo-instructions come first, as in LLVM, where this order breaks ties between candidates.
// The code generator's own opcodes, such as PHI, are left out.
void instructions_read(Target *target) {
  const TdRecord *specialized =
      td_find_class(target->records, STR("TargetSpecializedStandardPseudoInstruction"));
  TdRecordVec defs = td_derived_defs(target->records, "Instruction"), real = {0};
  VEC_FOR (def, &defs) {
    if (str_is(td_get_string(*def, "Namespace"), "TargetOpcode") ||
        td_derives_from(*def, specialized))
      continue;
    if (td_get_bit(*def, "isPseudo"))
      add_instruction(target, *def);
    else
      VEC_PUSH(target->arena, &real, *def);
  }
  VEC_FOR (def, &real)
    add_instruction(target, *def);
}
