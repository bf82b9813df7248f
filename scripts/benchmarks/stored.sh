#!/usr/bin/env bash
# The commands that read stored findings, beside the least that each has to do.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
worst_status=1

difftest fuzz asm --seed 1 --time 10 --out "$scratch/found" >/dev/null 2>&1 || [ $? = 1 ]
inputs=("$scratch"/found/findings/*/input.s)
race "\`replay\`, ${#inputs[@]} findings" "difftest replay $scratch/found/findings" "stock ${inputs[*]}"

# The same findings under other names, until there are 10,000.
mkdir -p "$scratch/many/findings"
tar -C "$scratch/found/findings" -cf "$scratch/found.tar" .
for ((count = 0; count < 10000; count += ${#inputs[@]})); do
  tar -C "$scratch/many/findings" -xf "$scratch/found.tar" --transform "s,^\./\(.\),$count-\1,"
done

program merge-anew <<'END'
difftest merge "$1" --out "$(mktemp -d "$scratch/merged.XXXXXX")"
END
program copy-anew <<'END'
cp -r "$1" "$(mktemp -d "$scratch/copied.XXXXXX")"
END
program parse-each <<'END'
find "$1" -name finding.json -exec jq empty {} +
END
race "\`merge\`, $count findings" "merge-anew $scratch/many" "copy-anew $scratch/many"
race "\`fuzz\` resumed on $count findings" \
  "difftest fuzz asm --runs 1 --jobs 1 --out $scratch/many" "parse-each $scratch/many"
difftest report "$scratch/many" >/dev/null
race "\`report\`, $count findings" "difftest report $scratch/many" "copy-anew $scratch/many"
