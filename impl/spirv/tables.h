// The layout of the tables that difftest-tblgen --gen-spirv writes. The generated file begins with
// a copy of this one, so that it compiles on its own.
#ifndef DIFFTEST_SPIRV_TABLES_H
#define DIFFTEST_SPIRV_TABLES_H

#include <stdbool.h>
#include <stdint.h>

// Some rows of the array that the field's comment names.
typedef struct SpirvRun {
  uint32_t first, count;
} SpirvRun;

// How the requirements of one class add up.
typedef enum {
  SPIRV_MERGE_HIGHEST, // a minimum version
  SPIRV_MERGE_LOWEST,  // a maximum version
  SPIRV_MERGE_ALL,     // each must be met, by any one of its cases
  SPIRV_MERGE_CUSTOM,  // by C++ that is not understood
} SpirvMerge;

typedef struct SpirvAvailabilityClass {
  const char *interface, *query; // "QueryMinVersionInterface", "getMinVersion"
  SpirvMerge merge;
  int32_t enumeration; // that its values come from, or -1
} SpirvAvailabilityClass;

typedef struct SpirvRequirement {
  uint32_t class_index;
  SpirvRun cases; // case_lists
} SpirvRequirement;

typedef struct SpirvCase {
  const char *name;
  uint32_t value;
  SpirvRun requirements;
  SpirvRun implies, implies_all; // case_lists: directly, and directly or not
} SpirvCase;

typedef struct SpirvEnum {
  const char *name;
  bool is_bits;
  SpirvRun cases; // by value
} SpirvEnum;

typedef enum {
  SPIRV_RESULT_TYPE,
  SPIRV_RESULT,
  SPIRV_ID,
  SPIRV_TYPE_ID, // an attribute that holds a type
  SPIRV_LITERAL,
  SPIRV_ENUM,
  SPIRV_ENUM_ID, // the <id> of a constant that holds the enum's value
  SPIRV_STRING,
  SPIRV_NUMBER,          // as wide as its type
  SPIRV_OPCODE,          // in OpSpecConstantOp
  SPIRV_EXTENDED_NUMBER, // in OpExtInst
  SPIRV_OPAQUE,          // the tables do not say
} SpirvKind;

typedef enum { SPIRV_ONE, SPIRV_OPTIONAL, SPIRV_MANY } SpirvQuantity;

typedef struct SpirvArgument {
  const char *name;
  SpirvKind kind;
  SpirvQuantity quantity;
  int32_t enumeration; // or -1
} SpirvArgument;

typedef struct SpirvOperation {
  const char *name;       // "spirv.IAdd"
  const char *class_name; // "IAddOp"
  const char *set;        // its extended instruction set, or ""
  int32_t opcode;         // or its number in the set; -1 if it is no single instruction
  bool custom_layout;     // the arguments are MLIR's own, and not those of the instruction
  bool custom_availability;
  SpirvRun arguments; // the result's type and <id> first
  SpirvRun requirements;
} SpirvOperation;

typedef struct SpirvTables {
  const SpirvAvailabilityClass *classes;
  const SpirvEnum *enums;
  const SpirvOperation *operations; // by set and then by opcode, for dispatch by binary search
  const SpirvCase *cases;
  const SpirvArgument *arguments;
  const SpirvRequirement *requirements;
  const uint32_t *case_lists; // indices into `cases`
  uint32_t class_count, enum_count, operation_count, case_count;
  uint32_t argument_count, requirement_count, case_list_count;
} SpirvTables;

#endif
