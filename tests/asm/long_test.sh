#!/usr/bin/env bash
# Long sources: runs hide nothing, limits are stated, and a reduction starts at the finding.
# shellcheck disable=SC2016 # registers are not shell variables
source ../lib.sh
cd "$scratch"

# filler COUNT: distinct lines on which the tools agree.
filler() {
  seq "$1" | sed 's/.*/\taddiu\t$2, $3, &\t# a comment/'
}

# Faults inside a run, at both of its ends, in a delay slot, and after a line marker.
{
  echo 'start: .cfi_startproc'
  filler 30 && echo 'slti $2,7'
  filler 200 && echo 'bge $4,300,start'
  echo '1: addu $4,$6,0x80000000'
  filler 63 && echo '.set noreorder'
  filler 63 && printf 'b 1b\nli $2,0x12345678\n'
  filler 10 && printf '.cfi_def_cfa_offset 8\n# 7 "other.s"\nfrob\nb $Lnowhere\n'
  filler 300 && printf '.cfi_endproc\n.data\n.word start\n.word 1b\n.byte 1\n.byte 0x1ff\n'
} >long.s
expect_status 1 difftest asm --json long.s
expect_json out '[.[0].findings[].line] | contains([32, 233, 234, 377, 683])'
mv out in-runs
# --tree compares each statement alone.
expect_status 1 difftest asm --json --tree long.s
cat in-runs >>out
expect_json out 'map([.findings, .not_compared]) | .[0] == .[1]'

# Only a planted fault in the middle of a run differs.
{ filler 700 && echo 'xor $2,$3,$4' && filler 700; } >planted.S
expect_status 1 difftest asm --json --gas "$OLDPWD/faulty-as.sh" planted.S
expect_json out '.[0].findings | map([.line, .blame]) == [[701, ["gas"]]]'

# GNU as gets the whole of a file only to judge it, not to reduce it.
cat >counting-as <<'END'
#!/usr/bin/env bash
wc -c <"${!#}" >>sizes
exec mips-linux-gnu-as "$@"
END
chmod +x counting-as
{ filler 3000 && printf 'bge $4,300,1f\n1:\n' && filler 3000; } >large.s
expect_status 1 difftest reduce --gas ./counting-as large.s
[ "$(grep -vc '^#' out)" -le 2 ] || fail "not reduced: $(cat out)"
[ "$(awk '$1 > 20000' sizes | wc -l)" -le 4 ] || fail "large runs of GNU as: $(sort -n sizes)"

truncate -s 257M huge.s
expect_status 2 difftest asm huge.s
expect_text err 'larger than 256 MiB'
truncate -s 2G huge.s
expect_status 2 difftest asm huge.s
expect_text err 'larger than 1 GiB'

# GNU as calls a macro by its name in any case, so the call is no part of a run of instructions.
{ printf '.macro Twice\nnop\nslti $2,7\n.endm\n' && filler 700 && echo TWICE && filler 9; } >case.s
expect_status 1 difftest asm --json case.s
expect_json out '.[0].findings | map(.line) == [705] and (.[0].cause | test("expansion"))'
