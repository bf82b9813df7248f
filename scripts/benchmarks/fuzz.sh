#!/usr/bin/env bash
# `fuzz asm` on one core, beside starting GNU as and llvm-mc for each case.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

echo "addu \$2,\$3,\$4" >"$scratch/case.s"
hyperfine --shell=none --style=none --warmup 5 --runs 100 --export-json "$scratch/starts.json" \
  "mips-linux-gnu-as -march=mips32r2 -o $scratch/gas.o $scratch/case.s" \
  "llvm-mc-22 -filetype=obj -triple=mips-linux-gnu -mcpu=mips32r2 -o $scratch/llvm.o $scratch/case.s" \
  2>/dev/null
peer=$(jq '1 / ([.results[].median] | add)' "$scratch/starts.json")

# campaign TITLE
campaign() {
  { taskset -c 0 difftest fuzz asm --jobs 1 --seed 1 --time 60 --json --out "$scratch/campaign" \
    2>/dev/null || [ $? = 1 ]; } | tail -n 1 | jq -r --arg title "$1" --argjson peer "$peer" '
    (.cases / .seconds) as $ours |
    "| \($title) | \($ours | round) cases/s | \($peer | round) cases/s | \($ours / $peer | round) |"'
}

campaign 'first minute, reducing and confirming each new finding'
campaign 'second minute'
