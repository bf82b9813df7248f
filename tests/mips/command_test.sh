#!/usr/bin/env bash
# difftest-as as a program: its options, its files, and its place in a toolchain.
# shellcheck source=tests/lib.sh
. ../lib.sh
# shellcheck source=tests/mips/objects.sh
. ./objects.sh

refuses() {
  local text=$1
  shift
  expect_status 1 difftest-as -o "$scratch/refused.o" "$@" </dev/null
  expect_text "$scratch/err" "$text"
  [ ! -e "$scratch/refused.o" ] || fail "an object in spite of: $*"
}

refuses "unknown option '-frobnicate'" -frobnicate
refuses "MIPS16 is not supported" -mips16
refuses "'loongson2f' is not supported" -march=loongson2f
refuses "did you mean 'octeon'" -march=octoen
refuses "different ISAs" -march=mips32 -mips64
refuses "needs 64-bit general registers" -64 -march=mips32r2
refuses "needs MIPS II" -mips1 -mfpxx
refuses "small data" -KPIC -G8
refuses "-G needs a size" -Gmany
refuses "-march needs a value" -march
refuses "cannot read $scratch/absent.s" "$scratch/absent.s"

expect_status 0 difftest-as --list-mnemonics
grep -qx addiu "$scratch/out" || fail "addiu is not listed"

# Standard input, several files, and a symbol from the command line.
echo '.word first' >"$scratch/first.s"
echo '.word 2' | difftest-as -no-pad-sections --defsym first=1 "$scratch/first.s" - -o "$scratch/a.o"
[ "$(words "$scratch/a.o")" = "00000001 00000002" ] || fail "inputs are not joined"

printf 'hidden = 1\n.globl shown\nshown = 2\n' | difftest-as --strip-local-absolute -o "$scratch/a.o"
[ "$(mips-linux-gnu-nm -j "$scratch/a.o")" = shown ] || fail "a local constant is listed"

# An error removes the stale object, but a source is never overwritten.
echo 'nonsense' >"$scratch/bad.s"
expect_status 1 difftest-as "$scratch/bad.s" -o "$scratch/a.o"
[ ! -e "$scratch/a.o" ] || fail "a stale object is left"
expect_status 1 difftest-as "$scratch/first.s" -o "$scratch/first.s"
expect_text "$scratch/first.s" ".word first"

# A file large enough to be mapped, that ends at a page boundary and without a newline.
awk 'BEGIN { for (i = 1; i < 262144; i++) print ".byte 1"; printf ".byte 12" }' >"$scratch/large.s"
difftest-as "$scratch/large.s" -o "$scratch/large.o"
[[ $(words "$scratch/large.o" | tail -c 9) == 0101010c ]] || fail "the end of a large file is lost"

# As gcc's assembler, for a program that runs.
mkdir "$scratch/bin"
ln -s "$(command -v difftest-as)" "$scratch/bin/as"
for options in "-O0" "-O2 -g" "-Os -mno-explicit-relocs"; do
  read -ra flags <<<"$options"
  expect_status 0 mips-linux-gnu-gcc -v -B "$scratch/bin" "${flags[@]}" -static program.c -o "$scratch/program"
  expect_text "$scratch/err" "difftest-as "
  expect_status 0 qemu-mips  "$scratch/program" 7
  expect_text "$scratch/out" "5040 seven 3"
done
