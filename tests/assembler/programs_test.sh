#!/usr/bin/env bash
# Each program gives the object that GNU as makes of it, however the file was saved.
# shellcheck source=tests/lib.sh
source ../lib.sh

# The sections' attributes, bytes and relocations, and the symbols, in no particular order.
describe() {
  mips-linux-gnu-objdump -hw "$1" | awk '/^ +[0-9]+ / { gsub(/[0-9a-f]+ +2\*\*/, ""); $1 = ""; print }'
  mips-linux-gnu-objdump -sr "$1" |
    awk '/^(Contents|RELOCATION)/ { title = $0; next } title && NF { print title, $0 }'
  mips-linux-gnu-objdump -t "$1" | awk 'NR > 4 && NF && !/ d /'
}

for program in ../../corpus/asm/seeds/general/*.s; do
  for flags in "-32 -EB" "-n32 -EB" "-64 -EL -no-pad-sections"; do
    read -ra options <<<"$flags -march=mips64r2 -G0"
    mips-linux-gnu-as "${options[@]}" "$program" -o "$scratch/expected.o"
    expect_status 0 difftest-as "${options[@]}" "$program" -o "$scratch/actual.o"
    diff <(describe "$scratch/expected.o" | sort) <(describe "$scratch/actual.o" | sort) ||
      fail "$program differs from GNU as with $flags"
  done
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$program" | head -c -2; } >"$scratch/saved.s"
  expect_status 0 difftest-as "${options[@]}" "$scratch/saved.s" -o "$scratch/saved.o"
  cmp "$scratch/actual.o" "$scratch/saved.o" || fail "$program changes with a BOM and CRLF"
done

# More sections than a 16-bit index can count.
printf '.macro one\n.section .s\\@,"a"\nlabel\\@: .byte 1\n.endm\n.rept 66000\none\n.endr\n' >"$scratch/many.s"
expect_status 0 difftest-as "$scratch/many.s" -o "$scratch/many.o"
mips-linux-gnu-readelf -SsW "$scratch/many.o" >"$scratch/listing"
index=$(awk '$NF == "label65999" { print $(NF - 1) }' "$scratch/listing")
expect_text "$scratch/listing" "[$index] .s65999 "

# Line information for the source itself follows a preprocessor's markers.
printf '# 40 "original.S"\n.globl f\nf: nop\n\nnop\n.section .other,"ax"\nnop\n' >"$scratch/plain.s"
for version in 2 3 4 5; do
  expect_status 0 difftest-as "--gdwarf-$version" "$scratch/plain.s" -o "$scratch/plain.o"
  expect_status 0 mips-linux-gnu-readelf --debug-dump "$scratch/plain.o"
  [ ! -s "$scratch/err" ] || fail "readelf complains of DWARF $version: $(cat "$scratch/err")"
  expect_status 0 mips-linux-gnu-addr2line -e "$scratch/plain.o" -j .text 4
  expect_text "$scratch/out" "original.S:43"
done
