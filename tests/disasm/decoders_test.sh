#!/usr/bin/env bash
# The decoders under --deep and in `fuzz disasm`: reported faults, planted ones, and no false alarm.
# shellcheck source=tests/lib.sh
. ../lib.sh

# expect_finding VERDICT TOOL ARGUMENT...: the only finding.
expect_finding() {
  expect_status 1 difftest asm --json "${@:3}"
  expect_json "$scratch/out" "[.[0].findings[] | [.verdict] + .blame] == [[\"$1\", \"$2\"]]"
}

# Reported as capstone-engine/capstone#209, #1634 and #1134.
expect_finding wrong-code capstone capstone-cop0-name.s
expect_finding acceptance capstone capstone-fcc-compare.s
expect_json "$scratch/out" '.[0].tools.capstone == "rejected"'
expect_finding wrong-code capstone capstone-r6-branch-target.s
expect_json "$scratch/out" '.[0].findings[0].line == 3'

# A decoder's fault does not fail a plain check.
tail -n +2 capstone-fcc-compare.s >"$scratch/plain.s"
expect_status 0 difftest asm "$scratch/plain.s"

# Aliases, branch targets in both directions and either byte order are no faults.
cat >"$scratch/good.s" <<'END'
	.set noreorder
1:	.word 0x00601021 # addu with $0, which some print as move
	lw $4, -8($sp)
	beq $4, $5, 1b
	ori $2, $0, 5
	bgezal $4, 2f
	add.d $f0, $f2, $f4
2:	jal elsewhere
	nop
END
for endian in big little; do
  expect_status 0 difftest asm --deep --json --endian "$endian" "$scratch/good.s"
  expect_json "$scratch/out" '.[0] | .verdict == "same" and .not_compared == []'
done

cat >"$scratch/mt.s" <<'END'
	fork $2, $3, $4
END
expect_status 0 difftest asm --deep --json --ase mt "$scratch/mt.s"
expect_json "$scratch/out" '.[0].not_compared | length == 1 and (.[0] | startswith("capstone: "))'

# plant FILTER: an objdump that edits its output, beside a real assembler.
ln -s "$(command -v mips-linux-gnu-as)" "$scratch/as"
plant() {
  printf '#!/bin/bash\nmips-linux-gnu-objdump "$@" | %s\n' "$1" >"$scratch/objdump"
  chmod +x "$scratch/objdump"
}
# expect_planted FILTER VERDICT LINE
expect_planted() {
  plant "$1"
  expect_finding "$2" gas --deep --gas "$scratch/as" "$scratch/good.s"
  expect_json "$scratch/out" ".[0].findings[0].line == $3"
}
expect_planted "sed 's/-8(/8(/'" wrong-code 3
expect_planted "sed 's/add\\.d/add.s/'" wrong-code 7
expect_planted "sed -E 's/(bgezal.*)0x2/\\10x3/'" wrong-code 6
expect_planted "sed 's/-8(/-8[/'" round-trip 3
expect_planted "sed '/-8(/d'" acceptance 3
expect_planted "sed '/-8(/q 3'" crash 3

# Campaigns store minimal words that replay.
expect_status 1 difftest fuzz disasm --cpu mips32r2 --runs 150 --seed 1 --jobs 1 --json \
  --out "$scratch/campaign"
expect_json "$scratch/out" '.[-1].cases == 150'
expect_text "$scratch"/campaign/findings/acceptance-capstone-decoder-refuses-c-*/input.s '.word 0x46'
expect_status 0 difftest replay "$scratch/campaign"

# The recorded commands show the same with the stock programs.
jq -r '.commands[]' "$scratch"/campaign/findings/acceptance-capstone-decoder-refuses-c-*/finding.json |
  (cd "$scratch" && sh >shown 2>&1) || true
[ "$(grep -c 'c\.[a-z]*\.[sd]' "$scratch/shown")" = 2 ] || fail "$(cat "$scratch/shown")"
expect_text "$scratch/shown" 'invalid assembly code'

printf '# difftest: --language disasm\n.word 1, 2\n' >"$scratch/bad.s"
expect_status 2 difftest reduce "$scratch/bad.s"
expect_text "$scratch/err" 'line 2: expected .word'
