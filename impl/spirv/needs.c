// Works out which version, capabilities and extensions a module needs, and which it declares.
#include "impl/spirv/module.h"
#include "impl/support/map.h"

typedef struct Survey {
  Arena *arena;
  const SpirvTables *tables;
  const SpirvInstruction *instruction;
  SpirvNeeds needs;
  IntMap constants; // from an <id> to its number
  bool *declared;   // for each case
} Survey;

static bool is_stricter(const Survey *s, const SpirvNeed *need, const SpirvNeed *than) {
  uint32_t value = s->tables->cases[*need->cases].value, old = s->tables->cases[*than->cases].value;
  return need->class->merge == SPIRV_MERGE_HIGHEST ? value > old : value < old;
}

static void merge(Survey *s, SpirvNeed need) {
  SpirvMerge rule = need.class->merge;
  VEC_FOR (old, &s->needs) {
    if (old->class != need.class)
      continue;
    if (rule == SPIRV_MERGE_HIGHEST || rule == SPIRV_MERGE_LOWEST) {
      *old = is_stricter(s, &need, old) ? need : *old;
      return;
    }
    if (old->case_count == need.case_count &&
        memcmp(old->cases, need.cases, need.case_count * sizeof *need.cases) == 0)
      return;
  }
  VEC_PUSH(s->arena, &s->needs, need);
}

static void require(Survey *s, SpirvRun requirements) {
  const SpirvTables *tables = s->tables;
  SPIRV_FOR (row, tables->requirements, requirements)
    merge(s, (SpirvNeed){&tables->classes[row->class_index], tables->case_lists + row->cases.first,
                         row->cases.count, s->instruction, false});
}

static void require_value(Survey *s, const SpirvEnum *enumeration, uint32_t value) {
  do {
    uint32_t part = enumeration->is_bits ? value & -value : value;
    const SpirvCase *known = spirv_case(s->tables, enumeration, part);
    if (known)
      require(s, known->requirements);
    value -= part;
  } while (value);
}

// The records say nothing of types.
static const struct {
  const char *instruction;
  uint32_t width; // 0 for any
  const char *capabilities;
} TYPES[] = {
    {"OpTypeMatrix", 0, "Matrix"},
    {"OpTypeInt", 64, "Int64"},
    {"OpTypeFloat", 64, "Float64"},
    {"OpTypeInt", 8, "Int8 StorageBuffer8BitAccess StoragePushConstant8"},
    {"OpTypeInt", 16, "Int16 StorageBuffer16BitAccess StoragePushConstant16 StorageInputOutput16"},
    {"OpTypeFloat", 16,
     "Float16 Float16Buffer BFloat16TypeKHR StorageBuffer16BitAccess StoragePushConstant16 "
     "StorageInputOutput16"},
};

static void require_one_capability_of(Survey *s, Str names) {
  const SpirvTables *tables = s->tables;
  const SpirvEnum *capabilities = spirv_enum(tables, STR("Capability"));
  VEC(uint32_t) cases = {0};
  while (names.length) {
    const SpirvCase *known = spirv_case_named(tables, capabilities, str_cut(&names, ' '));
    if (known)
      VEC_PUSH(s->arena, &cases, known - tables->cases);
  }
  for (uint32_t i = 0; cases.count && i < tables->class_count; i++)
    if (tables->classes[i].enumeration == capabilities - tables->enums)
      merge(s, (SpirvNeed){&tables->classes[i], cases.items, cases.count, s->instruction, false});
}

static void declare(Survey *s, const SpirvCase *known) {
  if (!known)
    return;
  s->declared[known - s->tables->cases] = true;
  SPIRV_FOR (implied, s->tables->case_lists, known->implies_all)
    s->declared[*implied] = true;
}

static void survey_structure(Survey *s, Str name, const SpirvOperand *operands) {
  const SpirvTables *tables = s->tables;
  if (str_is(name, "OpCapability"))
    declare(s, spirv_case(tables, operands[0].enumeration, operands[0].value));
  else if (str_is(name, "OpExtension"))
    declare(s, spirv_case_named(tables, spirv_enum(tables, STR("Extension")), operands[0].text));
  else if (str_is(name, "OpConstant") && s->instruction->operand_count > 2)
    int_map_entry(s->arena, &s->constants, operands[1].value)->value = (void *)&operands[2];
  for (size_t i = 0; i < COUNT_OF(TYPES); i++)
    if (str_is(name, TYPES[i].instruction) &&
        (!TYPES[i].width || TYPES[i].width == operands[1].value))
      require_one_capability_of(s, str_of(TYPES[i].capabilities));
}

static void survey_instruction(Survey *s) {
  const SpirvInstruction *instruction = s->instruction;
  if (instruction->operation)
    require(s, instruction->operation->requirements);
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const SpirvOperand *operand = &instruction->operands[i];
    const SpirvOperand *holder =
        operand->kind == SPIRV_ENUM_ID ? int_map_get(&s->constants, operand->value) : operand;
    if (holder && operand->enumeration)
      require_value(s, operand->enumeration, holder->value);
  }
  if (instruction->name)
    survey_structure(s, str_of(instruction->name), instruction->operands);
}

SpirvNeeds spirv_needs(Arena *arena, const SpirvModule *module) {
  const SpirvTables *tables = module->tables;
  Survey s = {
      .arena = arena, .tables = tables, .declared = ARENA_ARRAY(arena, bool, tables->case_count)};
  VEC_FOR (instruction, &module->instructions) {
    s.instruction = instruction;
    survey_instruction(&s);
  }
  uint32_t minor_version = module->version >> 8 & 0xff; // which is the value of MLIR's V_1_n
  VEC_FOR (need, &s.needs) {
    uint32_t value = tables->cases[*need->cases].value;
    if (need->class->merge == SPIRV_MERGE_HIGHEST)
      need->is_met = minor_version >= value;
    else if (need->class->merge == SPIRV_MERGE_LOWEST)
      need->is_met = minor_version <= value;
    for (uint32_t i = 0; i < need->case_count; i++)
      need->is_met |= s.declared[need->cases[i]];
  }
  return s.needs;
}
