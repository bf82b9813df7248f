#!/usr/bin/env bash
# Each line of malformed.txt, added to the toy target, gives the error in its comment, at that line.
. ../lib.sh

while IFS= read -r line; do
  printf 'include "toy.td"\n%s\n' "$line" >"$scratch/bad.td"
  expect_status 1 difftest-tblgen --gen-asm-matcher -I . -I "$LLVM_INCLUDEDIR" "$scratch/bad.td" \
    -o "$scratch/bad.c"
  expect_text "$scratch/err" "${line##*// }"
  grep -q 'bad.td:2:[0-9]*: error: ' "$scratch/err" || fail "not located: $line"
  [ ! -e "$scratch/bad.c" ] || fail "output left behind: $line"
done <malformed.txt

cat toy.td - >"$scratch/bad.td" <<<'def X : Toy16<(outs), (ins), "x"> { let Inst{2-0} = d; }'
expect_status 1 difftest-tblgen --gen-emitter -I "$LLVM_INCLUDEDIR" "$scratch/bad.td"
expect_text "$scratch/err" 'Inst uses the field d, but no operand is named'

expect_status 1 difftest-tblgen --gen-asm-matcher <<<'def A;'
expect_text "$scratch/err" '<stdin>:1:1: error: no def derives from Target'
