#!/usr/bin/env bash
# Where LLVM 22 is wrong: we give the right result, and `difftest tablegen` names the fault.
# shellcheck source=../lib.sh
. ../lib.sh

for file in ../../corpus/tablegen/departures/*.td; do
  expect_status 0 difftest-tblgen "$file"
  sed -n '/^-* Defs/,$p' "$scratch/out" >"$scratch/defs"
  mv "$scratch/err" "$scratch/notes"
  IFS=' ' read -r _ part text < <(grep -E '^// (defs|notes): ' "$file")
  expect_text "$scratch/${part%:}" "$text"

  IFS=' ' read -r _ _ verdict cause < <(grep '^// llvm: ' "$file")
  expect_status 1 difftest tablegen --json "$file"
  expect_json "$scratch/out" "[.[0].findings[] | [.verdict, .cause, .blame]] ==
    [[\"${verdict%,}\", \"$cause\", [\"llvm\"]]]"
done

# ours_gives TEXT PART: just beside the departures.
ours_gives() {
  expect_status 0 difftest-tblgen <<<"$1"
  expect_text "$scratch/out" "$2"
}
ours_gives 'class C { int i = 7; } foreach i = [1] in def A : C { int j = i; }' 'int j = 1;'
ours_gives 'class C<int i> { int x = !if(i, 7, 0b00); } def A : C<1>;' 'int x = 7;'

# llvm_is_blamed TEXT CAUSE: for a program that ours rejects.
llvm_is_blamed() {
  echo "$1" >"$scratch/bad.td"
  expect_status 1 difftest tablegen --json "$scratch/bad.td"
  expect_json "$scratch/out" "[.[0] | .tools.ours, (.findings[] | .cause, .blame)] ==
    [\"rejected\", \"$2\", [\"llvm\"]]"
}
llvm_is_blamed 'def A { bits<65> b = 2; let b{64} = 1; int x = b; }' \
  'wraps bits above 63 around into an int'
llvm_is_blamed 'def A { int x = !cond(?: 1); }' 'accepts a !cond that it cannot evaluate'
llvm_is_blamed 'class C { int x = !listconcat(1, 2); }' 'joins values that are no lists'
llvm_is_blamed 'defvar x = !shl(1, 64);' "reporting an operator's error outside a record"
