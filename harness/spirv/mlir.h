// The facts in mlir-tblgen's output, and the same facts from our tables.
#pragma once

#include "harness/matcher/facts.h"
#include "impl/spirv/generate.h"

typedef struct MlirAspect {
  const char *name;
  const char *backend; // mlir-tblgen's flag; aspects that share one are neighbours
  bool ordered;
  void (*describe)(Facts *facts, const SpirvDescription *ours);
  void (*read)(Facts *facts, Str output);
} MlirAspect;

enum { MLIR_ASPECT_COUNT = 8 };
extern const MlirAspect MLIR_ASPECTS[MLIR_ASPECT_COUNT];

// mlir_serialization.c
void mlir_describe_opcodes(Facts *facts, const SpirvDescription *ours);
void mlir_read_opcodes(Facts *facts, Str output);
void mlir_describe_layouts(Facts *facts, const SpirvDescription *ours);
void mlir_read_layouts(Facts *facts, Str output);
void mlir_describe_dispatch(Facts *facts, const SpirvDescription *ours);
void mlir_read_dispatch(Facts *facts, Str output);

// The identifier after the last "::" before `end`, as in ::mlir::spirv::Name>.
Str name_before(Str text, const char *end);

#define ALL_ROWS(count) ((SpirvRun){0, count})
