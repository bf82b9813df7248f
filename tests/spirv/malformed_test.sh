#!/usr/bin/env bash
# Each malformed description in the corpus gives the error in its last line, at its third.
. ../lib.sh

for file in ../../corpus/spirv/errors/*.td; do
  expect_status 1 difftest-tblgen --gen-spirv -I "$LLVM_INCLUDEDIR" "$file"
  expect_text "$scratch/err" "$(sed -n 's|^// => ||p' "$file")"
  grep -q "^$file:3:[0-9]*: error: " "$scratch/err" || fail "not located: $file"
done
