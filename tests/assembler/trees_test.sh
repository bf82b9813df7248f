#!/usr/bin/env bash
# Our parse of an instruction beside LLVM's.
# shellcheck source=tests/lib.sh
source ../lib.sh

# Other spellings of the same operands are no difference, and both trees are shown.
cat >"$scratch/agree.s" <<'SOURCE'
	.macro	load offset
	lw	$a0, %lo(x + \offset)($t0)
	.endm
	load	4
	add.s	$f0, $f2, $f4
SOURCE
expect_status 0 difftest asm --tree --json "$scratch/agree.s"
# shellcheck disable=SC2016 # $tree is jq's
expect_json "$scratch/out" '"line 4: lw\n  gpr 4\n  %lo\n    +\n      x\n      4\n  base gpr 8\n" as $tree
  | .[0].trees | (.ours | startswith($tree)) and .ours == .llvm and (.ours | contains("fpr 2"))'

# A stand-in for llvm-mc that takes `8 - 2 - 1` for `8 - (2 - 1)`: in an offset only, where it then
# contradicts itself, and `2 * 3 + 1` for `2 * (3 + 1)` everywhere.
mkdir -p "$scratch/llvm/bin"
cat >"$scratch/llvm/bin/llvm-mc" <<'SCRIPT'
#!/usr/bin/env bash
[ ! -f "${*: -1}" ] || sed -i 's/8 - 2 - 1(/8 - (2 - 1)(/; s/2 \* 3 + 1/2 * (3 + 1)/' "${@: -1}"
exec llvm-mc-22 "$@"
SCRIPT
chmod +x "$scratch/llvm/bin/llvm-mc"
cat >"$scratch/misread.s" <<'SOURCE'
	lw	$2, 8 - 2 - 1($4)
	addiu	$2, $3, 2 * 3 + 1
	addiu	$2, $3, 2 * 3 - 1
SOURCE
expect_status 1 difftest asm --json --llvm "$scratch/llvm" "$scratch/misread.s"
expect_json "$scratch/out" '.[0].findings | length == 2
  and (.[0] | .line == 1 and .verdict == "wrong-code" and (.blame[0] | startswith("llvm"))
            and (.signature | contains("an-offset-is-read-differently")))
  and (.[1] | .line == 2 and .blame == []
            and (.signature | contains("an-expression-is-read-differently")))'
