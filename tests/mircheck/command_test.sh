#!/usr/bin/env bash
# difftest mir: its verdicts, its passes and its refusals.
. ../lib.sh

# function_of NAME LINE...: a MIPS function with these lines in its one block.
function_of() {
  local name=$1
  shift
  printf -- '---\nname: f\nbody: |\n  bb.0:\n' >"$scratch/$name.mir"
  printf '    %s\n' "$@" >>"$scratch/$name.mir"
}

# shellcheck disable=SC2016 # registers start with a dollar
{
  function_of good '$v0 = ADDiu $a0, 1' 'RetRA'
  function_of unknown '$v0 = ADDiu $nothing, 1'
  function_of complaint '$v0 = ADDiu $a0'
  function_of dots '$v0 = ADDiu $a0, ...'
}
printf -- '--- |\n  define nonsense\n...\n' >"$scratch/module.mir"
expect_status 0 difftest mir --json "$scratch"/{good,unknown,complaint,module}.mir
expect_json "$scratch/out" 'map(.verdict) == ["same", "rejected", "same", "same"]
  and .[0].not_compared == []
  and (.[2].not_compared[0] | test("verifier: Too few operands"))
  and (.[3].not_compared[0] | test("embedded IR"))'

expect_status 1 difftest mir --json "$scratch/dots.mir"
expect_json "$scratch/out" '.[0] | .verdict == "crash" and .findings[0].blame == ["llvm"]
  and .findings[0].line == 5 and .tools.ours == "rejected"'

# Each fault has one cause, whatever else is wrong with the text, and ours is not the only witness.
# shellcheck disable=SC2016
{
  function_of custom 'MULT $a0, $a1 :: (store store 4), (load 4 from custom "a")' 'KILL $nothing'
  function_of comment 'KILL $nothing' 'KILL /*'
  function_of wrapped 'CFI_INSTRUCTION def_cfa_offset 3000000000'
  function_of cut 'CFI_INSTRUCTION llvm_def_aspace_cfa $sp, 0, 4294967297'
  function_of bundle 'KILL {' '}' 'KILL'
}
printf 'name: f\n...' >"$scratch/marker.mir"
expect_status 1 difftest mir --json "$scratch"/{custom,comment,wrapped,cut,marker}.mir
expect_json "$scratch/out" 'map(.findings[] | [.signature[:-9], .line]) == [
  ["crash-llvm-in-the-parser-at-custom", 5], ["timeout-llvm-in-the-parser-at-a-comment", 6],
  ["differs-llvm-cfi-number", 5], ["acceptance-llvm-ours-rejects-this-number-is-out-of-range-the-most-is", 5],
  ["acceptance-llvm-llvm-rejects-an-end-marker-without-a-newline", 2]]'
# Ours prints this without its braces, which LLVM reads otherwise: that decides nothing.
sed -i 's/^body/failedISel: true\n&/' "$scratch/bundle.mir"
expect_status 1 difftest mir --json "$scratch/bundle.mir"
expect_json "$scratch/out" '.[0].findings[0] | .verdict == "differs" and .blame == []'

# As an editor on Windows saves it.
(printf '\xef\xbb\xbf' && sed 's/$/\r/' "$scratch/good.mir") >"$scratch/windows.mir"
expect_status 0 difftest mir --json "$scratch/windows.mir"
expect_json "$scratch/out" '.[0].verdict == "same" and .[0].not_compared == []'

printf 'define void @f() {\n  fence seq_cst, !mmra !0\n  ret void\n}\n!0 = !{!"a", !"b"}\n' >"$scratch/fence.ll"
printf 'define i32 @f(i32 %%x) {\n  %%y = add i32 %%x, 1\n  ret i32 %%y\n}\n' >"$scratch/add.ll"
expect_status 1 difftest mir --json "$scratch/fence.ll"
expect_json "$scratch/out" '.[0].findings | length == 1 and .[0].verdict == "round-trip" and .[0].blame == ["llvm"]'
expect_status 0 difftest mir --json --stop-after all "$scratch/add.ll"
expect_json "$scratch/out" '.[0].tools == {ours: "accepted", llvm: "accepted"}'
expect_status 0 difftest mir --run-pass machine-cp "$scratch/good.mir"
expect_status 0 difftest mir --stop-after greedy ../../corpus/mir/seeds/mips-keep.mir

expect_status 2 difftest mir --run-pass no-such-pass "$scratch/good.mir"
expect_text "$scratch/err" no-such-pass
expect_status 2 difftest mir --triple no-such-target "$scratch/good.mir"
expect_text "$scratch/err" "no target for the triple"
printf 'name: f\nmachineFunctionInfo: %s\n' "$(printf '[%.0s' {1..5000})" >"$scratch/deep.mir"
expect_status 2 difftest mir "$scratch/deep.mir"

difftest mir --dump-target mips-linux-gnu >"$scratch/mips.txt"
expect_text "$scratch/mips.txt" 'register a0 dwarf=4'
expect_status 0 difftest mir --dump-target amdgcn-amd-amdhsa
expect_text "$scratch/out" 'function-info wwmReservedRegs'
expect_status 0 difftest-mir --target "$scratch/mips.txt" "$scratch/good.mir"
expect_status 1 difftest-mir --target "$scratch/mips.txt" "$scratch/unknown.mir"
