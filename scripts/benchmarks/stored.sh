#!/usr/bin/env bash
# The commands that read stored findings, beside the least that each has to do.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
worst_status=1

# A hang would only measure the time limit.
mapfile -t inputs < <(find reports -name input.s -not -path '*/timeout-*' | sort)
race "\`replay\`, ${#inputs[@]} findings" "difftest replay ${inputs[*]%/input.s}" \
  "prlimit --cpu=2 stock ${inputs[*]}"

# The same findings under other names, until there are 10,000.
mkdir -p "$scratch/many/findings"
tar -cf "$scratch/found.tar" "${inputs[@]}" "${inputs[@]/%input.s/finding.json}"
for ((count = 0; count < 10000; count += ${#inputs[@]})); do
  tar -C "$scratch/many/findings" -xf "$scratch/found.tar" --transform "s,^reports/\([a-z]*\)/,$count-\1-,"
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
