#!/usr/bin/env bash
# A catalogue records each version's verdict, counts only faults, and refuses a wrong review.
# shellcheck source=../lib.sh
source ../lib.sh
cd "$scratch"

# entry FOLDER TOOL TITLE STATEMENT...
entry() {
  mkdir -p "list/$1"
  jq -n --arg tool "$2" --arg title "$3" \
    '{format: 1, $tool, $title, reason: "because", reports: ["owner/repo#12"]}' >"list/$1/review.json"
  printf '%s\n' "${@:4}" >"list/$1/input.s"
}
catalogue() {
  expect_status "$1" difftest catalogue --llvm 22 --llvm 19 list
}

entry findings/a llvm 'cut | [short]' '# difftest: --abi n64' "dsubu \$5,\$4,0xffff"
entry findings/b llvm 'crash' '.reloc 0,R_MIPS_32,x' '.word 0' 'x:'
entry unsupported/c llvm 'no .half' '.data' '.half 1'
catalogue 0
expect_text list/README.md '**2 distinct causes**, of which 1 are wrong code shown by execution'
expect_text list/README.md 'By input: asm 2.'
expect_text list/README.md '| [cut \| \[short\]](findings/wrong-code-llvm-'
expect_text list/README.md '| asm | llvm | 19, 22 | [owner/repo\#12](https://github.com/owner/repo/issues/12)'
expect_text list/README.md '| asm | llvm | 22 |'
expect_text list/README.md '## Unsupported features (1, not counted)'
expect_status 0 difftest replay list
expect_status 0 difftest replay --llvm 19 --json list
expect_json out 'length == 3 and all(.result == "as recorded")'

cp -r list before
catalogue 0
diff -r before list

entry findings/d gas 'blames the wrong tool' '# difftest: --abi n64' "dsubu \$5,\$4,0xffff"
catalogue 1
expect_text err 'list/findings/d: no finding fits its review'
cmp before/README.md list/README.md
