#!/usr/bin/env bash
# Each malformed description gives the error in its last line, at its third.
. ../lib.sh

for file in ../../corpus/matcher/errors/*.td hangs_llvm/*.td; do
  message=$(sed -n 's|^// => ||p' "$file")
  backend=--gen-asm-matcher
  [[ $message != *Inst\ * ]] || backend=--gen-emitter
  expect_status 1 difftest-tblgen $backend -I ../../corpus/matcher/errors -I "$LLVM_INCLUDEDIR" "$file" -o "$scratch/bad.c"
  expect_text "$scratch/err" "$message"
  grep -q "^$file:3:[0-9]*: error: " "$scratch/err" || fail "not located: $file"
  [ ! -e "$scratch/bad.c" ] || fail "output left behind: $file"
done

expect_status 1 difftest-tblgen --gen-asm-matcher <<<'def A;'
expect_text "$scratch/err" '<stdin>:1:1: error: no def derives from Target'
