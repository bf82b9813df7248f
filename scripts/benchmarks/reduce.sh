#!/usr/bin/env bash
# `difftest reduce` on a file with one fault, beside a line-wise delta loop over the stock tools.
# shellcheck disable=SC2016 # registers are not shell variables
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
worst_status=1

# Drops runs of lines, halving in length, for as long as both tools accept and their code differs.
program delta <<'END'
cp "$1" "$scratch/best.s"
cd "$scratch"
differs() {
  rm -f gas.o llvm.o
  stock candidate.s
  for tool in gas llvm; do
    mips-linux-gnu-objcopy -O binary -j .text $tool.o $tool.bin || return
  done
  ! cmp -s -n "$(wc -c <llvm.bin)" gas.bin llvm.bin
}
run=$(wc -l <best.s)
while [ "$run" -gt 1 ]; do
  run=$(((run + 1) / 2)) end=$(wc -l <best.s)
  while [ "$end" -gt 0 ]; do
    sed "$((end > run ? end - run + 1 : 1)),${end}d" best.s >candidate.s
    if differs; then mv candidate.s best.s; fi
    end=$((end - run))
  done
done
END

for lines in 1000 100000; do
  instructions $lines | sed "$((lines * 2 / 3))a .set reorder\n1: bge \$4,300,1b\n.set noreorder" >"$scratch/fault.s"
  race "$lines lines" "difftest reduce --pic --fp xx $scratch/fault.s" "delta $scratch/fault.s"
done
