#!/usr/bin/env bash
# In encodings/, each statement is followed by its bytes. These are the spellings that forms_test.c
# does not write, and what GNU as lacks. The messages for a seed are in errors.txt.
# shellcheck source=tests/lib.sh
. ../lib.sh

for source in encodings/*.s; do
  read -ra flags < <(sed -n 's/^# flags: //p' "$source")
  expect_status 0 difftest-as -no-pad-sections "${flags[@]}" "$source" -o "$scratch/a.o"
  mips-linux-gnu-objcopy -O binary -j .text "$scratch/a.o" "$scratch/a.bin"
  actual=$(od -An -v -tx1 "$scratch/a.bin" | tr -d ' \n')
  while IFS='#' read -r statement bytes; do
    bytes=${bytes// /}
    [[ $actual == "$bytes"* ]] || fail "$source: $statement gives ${actual:0:${#bytes}}"
    actual=${actual#"$bytes"}
  done < <(grep -E '^\s.*# [0-9a-f]+$' "$source")
  [ -z "$actual" ] || fail "$source has more code than it states"
done

expect_status 1 difftest-as -march=mips32r2 ../../corpus/asm/seeds/operands.s -o "$scratch/a.o"
grep -o 'operands.s:.*' "$scratch/err" | diff errors.txt - >&2 || fail "other messages"

difftest-as --list-mnemonics | sort >"$scratch/ours"
missing=$(sort llvm-mnemonics.txt | comm -23 - "$scratch/ours")
[ -z "$missing" ] || fail "LLVM has these mnemonics, too: $missing"

# The description is plain TableGen for LLVM's own back ends.
description=../../impl/mips/description
for backend in -gen-asm-matcher -gen-emitter; do
  expect_status 0 llvm-tblgen-22 "$backend" -I "$LLVM_INCLUDEDIR" -I "$description" \
    "$description/Mips.td" -o /dev/null
done
