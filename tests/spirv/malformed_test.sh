#!/usr/bin/env bash
# Each line of malformed.txt gives the error in its comment, at that line.
. ../lib.sh

while IFS= read -r line; do
  printf 'include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"\n%s\n' "$line" >"$scratch/bad.td"
  expect_status 1 difftest-tblgen --gen-spirv -I "$LLVM_INCLUDEDIR" "$scratch/bad.td"
  expect_text "$scratch/err" "${line##*// }"
  grep -q 'bad.td:2:[0-9]*: error: ' "$scratch/err" || fail "not located: $line"
done <malformed.txt
