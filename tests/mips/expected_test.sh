#!/usr/bin/env bash
# Each file in expected/ states its own words and relocations. They are the right results of public
# bug reports, and of the cases in which GNU as is wrong or refuses what LLVM rightly takes.
# shellcheck source=tests/lib.sh
. ../lib.sh
# shellcheck source=tests/mips/objects.sh
. ./objects.sh

for source in expected/*.s; do
  read -ra flags < <(annotations "$source" flags)
  expect_status 0 difftest-as -no-pad-sections "${flags[@]}" "$source" -o "$scratch/a.o"
  diff <(annotations "$source" words | xargs) <(words "$scratch/a.o") >&2 || fail "$source"
  diff <(annotations "$source" relocations | paste -sd,) <(relocations "$scratch/a.o") >&2 ||
    fail "$source"
done
