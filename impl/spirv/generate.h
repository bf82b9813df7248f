// From MLIR's SPIR-V records to tables, and from those to C.
#pragma once

#include "impl/spirv/lookup.h"
#include "impl/tablegen/record.h"

typedef struct SpirvDescription {
  SpirvTables tables;
  TdRecordVec cases, operations; // the def behind each row
} SpirvDescription;

// Reports a malformed record and calls arena_abandon(), so it must run under arena_run().
const SpirvDescription *spirv_describe(const TdRecords *records, Diagnostics *diagnostics);

// C that defines `spirv_tables`.
void spirv_emit(const SpirvTables *tables, Buffer *out);
