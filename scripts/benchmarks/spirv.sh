#!/usr/bin/env bash
# --gen-spirv beside the five mlir-tblgen runs that it replaces.
. "$(dirname "$0")/lib.sh"

includes=$(llvm-config-22 --includedir)
input="-I $includes $includes/mlir/Dialect/SPIRV/IR/SPIRVOps.td"
for backend in avail-interface-decls spirv-{enum-avail-defs,avail-impls,capability-implication,serialization}; do
  echo "mlir-tblgen-22 -gen-$backend $input"
done >"$scratch/mlir.sh"
race '--gen-spirv' "difftest-tblgen --gen-spirv $input" "sh $scratch/mlir.sh"
