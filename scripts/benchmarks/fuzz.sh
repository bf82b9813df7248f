#!/usr/bin/env bash
# Campaigns with one job, beside starting the other tools for each case.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# starts_per_second COMMAND...: for running the commands one after another.
starts_per_second() {
  hyperfine --shell=none --style=none --warmup 5 --runs 100 --export-json "$scratch/starts.json" \
    "$@" 2>/dev/null
  jq '1 / ([.results[].median] | add)' "$scratch/starts.json"
}

# campaign LANGUAGE PEER_RATE TITLE: a second call goes on in the same folder.
campaign() {
  { difftest fuzz "$1" --jobs 1 --seed 1 --time 20 --json --out "$scratch/$1" 2>/dev/null ||
    [ $? = 1 ]; } | tail -n 1 | jq -r --arg title "fuzz $1, $3" --argjson peer "$2" '
    (.cases / .seconds) as $ours |
    "| \($title) | \($ours | round) cases/s | \($peer | round) cases/s | \($ours / $peer | round) |"'
}

echo "addu \$2,\$3,\$4" >"$scratch/case.s"
peer=$(starts_per_second "mips-linux-gnu-as -march=mips32r2 -o $scratch/gas.o $scratch/case.s" \
  "llvm-mc-22 -filetype=obj -triple=mips-linux-gnu -mcpu=mips32r2 -o $scratch/llvm.o $scratch/case.s")
campaign asm "$peer" 'first 20 s'
campaign asm "$peer" 'next 20 s'

printf '%s\n' '---' 'name: f' 'body: |' '  bb.0:' '    RetRA' '...' >"$scratch/case.mir"
peer=$(starts_per_second "llc-22 -mtriple=mips-linux-gnu -run-pass=none -o /dev/null $scratch/case.mir")
campaign mir "$peer" 'first 20 s'
campaign mir "$peer" 'next 20 s'
