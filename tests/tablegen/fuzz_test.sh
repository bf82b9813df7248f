#!/usr/bin/env bash
# On generated programs we differ from LLVM only where it has a fault.
# shellcheck source=../lib.sh
. ../lib.sh

expect_status 1 difftest fuzz tablegen --seed 1 --runs 64 --jobs 1 --timeout 20 --out "$scratch/campaign"
cat "$scratch"/campaign/findings/*/finding.json >"$scratch/findings"
expect_json "$scratch/findings" 'length > 0 and all(.blame == ["llvm"])'

# The reducer leaves only what the fault needs.
{
  cat ../../corpus/tablegen/seeds/lists.td
  echo 'def op; class C<int unused, string s> : Lists<[1, 2, 3], 0> {'
  echo '  list<dag> d = !if(!not(element), [(op)], [(op), !con((op 1), !setdagname((op 2, 3), 0, s # "x"))]); }'
  echo 'let sum = 0 in { foreach n = 0...3 in def D # n : C<n, "name">; }'
} >"$scratch/large.td"
expect_status 1 difftest reduce "$scratch/large.td"
expect_text "$scratch/out" '!setdagname'
[ "$(tail -n +2 "$scratch/out" | wc -c)" -lt 110 ] || fail "not minimal: $(cat "$scratch/out")"
