#!/usr/bin/env bash
# Where LLVM 22 is wrong: we give the right result, and `difftest tablegen` names the fault.
# shellcheck source=../lib.sh
. ../lib.sh

for file in departures/*.td; do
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
