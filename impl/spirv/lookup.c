// Look-ups by value are binary searches; those by name are rare.
#include "impl/spirv/lookup.h"

#include <stdlib.h>

const SpirvEnum *spirv_enum(const SpirvTables *tables, Str name) {
  for (uint32_t i = 0; i < tables->enum_count; i++)
    if (str_is(name, tables->enums[i].name))
      return &tables->enums[i];
  return NULL;
}

static int compare_value(const void *key, const void *row) {
  uint32_t wanted = *(const uint32_t *)key, value = ((const SpirvCase *)row)->value;
  return (wanted > value) - (wanted < value);
}

const SpirvCase *spirv_case(const SpirvTables *tables, const SpirvEnum *enumeration,
                            uint32_t value) {
  if (!enumeration || !enumeration->cases.count)
    return NULL;
  return bsearch(&value, tables->cases + enumeration->cases.first, enumeration->cases.count,
                 sizeof(SpirvCase), compare_value);
}

const SpirvCase *spirv_case_named(const SpirvTables *tables, const SpirvEnum *enumeration,
                                  Str name) {
  if (enumeration)
    SPIRV_FOR (row, tables->cases, enumeration->cases)
      if (str_is(name, row->name))
        return row;
  return NULL;
}

typedef struct OperationKey {
  Str set;
  int64_t opcode;
} OperationKey;

static int compare_operation(const void *key, const void *row) {
  const OperationKey *wanted = key;
  const SpirvOperation *operation = row;
  int order = str_compare(wanted->set, str_of(operation->set));
  return order ? order
               : (wanted->opcode > operation->opcode) - (wanted->opcode < operation->opcode);
}

const SpirvOperation *spirv_operation(const SpirvTables *tables, Str set, uint32_t opcode) {
  if (!tables->operation_count)
    return NULL;
  return bsearch(&(OperationKey){set, opcode}, tables->operations, tables->operation_count,
                 sizeof(SpirvOperation), compare_operation);
}
