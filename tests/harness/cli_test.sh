#!/usr/bin/env bash
# Usage errors, first lines, folders and baselines.
# shellcheck disable=SC2016 # Registers begin with a dollar sign.
# shellcheck source=../lib.sh
source ../lib.sh
cd "$scratch"

good=$'addu $2,$3,$4\n'
bad=$'bge $4,300,1f\naddiu $2,$2,1\n1: nop\n'
mkdir -p tree/sub
printf '%s' "$good" >tree/a.s
printf '%s' "$bad" >tree/sub/b.s
echo 'not assembly' >tree/notes.txt

expect_status 2 difftest
expect_status 2 difftest asn
expect_text err 'difftest asm'
expect_status 2 difftest asm --runs 3 tree
expect_text err '--runs is not an option here'
expect_status 2 difftest asm --jobs -1 tree
expect_status 2 difftest asm --cpu nonesuch tree/a.s
expect_status 125 difftest asm --gas ./no-such-as tree/a.s
expect_status 125 difftest asm --llvm 1 tree/a.s
expect_status 0 difftest doctor
expect_text out 'llvm-mc'

# A missing file does not stop the others from being judged.
expect_status 2 difftest asm --json missing.s tree/a.s
expect_text err 'missing.s: No such file'
expect_json out 'map(.verdict) == ["same"]'

expect_status 0 difftest asm --json - <<<"$good"
expect_json out '.[0] | .input == "-" and (.tools | keys) == ["gas", "llvm", "ours"]'
expect_status 1 difftest asm --json --jobs 2 tree
expect_json out 'map([.input, .verdict]) == [["tree/a.s", "same"], ["tree/sub/b.s", "wrong-code"]]'

# A first line sets the target, also as Windows saves it, and can never name a program.
printf '\xef\xbb\xbf# difftest: --abi n64\r\ndaddu $2,$3,$4\r\n' >own.s
expect_status 0 difftest asm --json --cpu mips1 own.s
expect_json out '.[0].verdict == "same"'
printf '# difftest: --gas /bin/false\nnop\n' >program.s
expect_status 2 difftest asm program.s
expect_text err 'in the first line, --gas is not an option here'

# A baseline survives edits and a move, and accepts only what it lists.
expect_status 1 difftest asm --write-baseline tree/baseline.json tree
mv tree moved
printf '%s' "$good$bad" >moved/sub/b.s
expect_status 0 difftest asm --baseline moved/baseline.json moved
expect_text out 'in the baseline'
printf '%s' "$bad$bad" >moved/sub/b.s
expect_status 1 difftest asm --baseline moved/baseline.json moved
printf '%s' "$bad" | tee moved/sub/b.s >moved/new.s
expect_status 1 difftest asm --json --baseline moved/baseline.json moved
expect_json out 'map(select(.verdict != "same") | .input) == ["moved/new.s"]'
echo '{"format": 2, "findings": []}' >future.json
expect_status 2 difftest asm --baseline future.json moved
expect_text err 'only format 1'
echo '{"format": 1, "findings": [{"signature": "a"}, {"signature": "b", "count": "2"}]}' >typed.json
expect_status 2 difftest asm --baseline typed.json moved
expect_text err 'finding 2 needs'

printf '# note\rnop\r' >mac.s
expect_status 2 difftest asm mac.s
expect_text err 'end in CR alone'

# Reducing keeps the cause and drops the rest.
printf '%s' "$good$good$bad$good" >long.s
expect_status 1 difftest reduce long.s
cp out reduced.s
expect_text reduced.s '# difftest:'
! grep -q addu reduced.s || fail 'the reduced input keeps a needless line'
expect_status 1 difftest asm --json long.s reduced.s
expect_json out 'map(.findings | map(select(.verdict == "wrong-code"))[0].signature) | .[0] == .[1]'
