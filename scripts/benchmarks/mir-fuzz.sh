#!/usr/bin/env bash
# fuzz mir on one core, beside starting llc for each case. A first run finds and reduces the common
# faults, so that the second measures the steady rate.
. "$(dirname "$0")/lib.sh"

printf -- '---\nname: f\nbody: |\n  bb.0:\n    KILL 0\n' >"$scratch/small.mir"
hyperfine --shell=none --style=none --export-json "$scratch/llc.json" \
  "llc-22 -mtriple=mips-linux-gnu -run-pass=none $scratch/small.mir -o -"
for _ in 1 2; do
  difftest fuzz mir --json --jobs 1 --time 15 --seed 1 --out "$scratch/campaign" >"$scratch/rate.json" || true
done
jq -rs '(.[-2] | .cases / .seconds) as $rate | .[-1].results[0].min as $start
  | "| fuzz mir | \($rate | round) cases/s | \(1 / $start | round) starts/s | \($rate * $start | round) |"' \
  "$scratch/rate.json" "$scratch/llc.json"
