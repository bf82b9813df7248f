#!/usr/bin/env bash
# A stand-in LLVM edits the real one's matcher. A fault in each compared field must be caught, and
# named as what it is.
. ../lib.sh

toy=../../corpus/matcher/seeds/toy.td

expect_status 0 difftest matcher --json "$toy"
expect_json "$scratch/out" '.[0] | .verdict == "same" and .not_compared == []'

mkdir -p "$scratch/llvm/bin"
ln -s "$LLVM_INCLUDEDIR" "$scratch/llvm/include"
"$LLVM_INCLUDEDIR/../bin/llvm-tblgen" -gen-asm-matcher -I "$LLVM_INCLUDEDIR" "$toy" >"$scratch/real"
stand_in() {
  printf '#!/bin/sh\n%s\n' "$1" >"$scratch/llvm/bin/llvm-tblgen"
  chmod +x "$scratch/llvm/bin/llvm-tblgen"
}
stand_in "cat '$scratch/edited'"

# plant CAUSE SED-SCRIPT
plant() {
  sed -E "$2" "$scratch/real" >"$scratch/edited"
  expect_status 1 difftest matcher --json --llvm "$scratch/llvm" "$toy"
  expect_json "$scratch/out" \
    ".[0] | .verdict == \"differs\" and any(.findings[]; .signature | test(\"differs-$1\"))"
}

plant entries '/Toy::PUSHL,/d'
plant entries 's/Toy::PUSHL,/Toy::MUL,/'
plant order-of-entries '/Toy::PUSH,/{h;d};/Toy::PUSHL,/G'
plant classes-of-entries '/Toy::PUSHL,/s/MCK_Low/MCK_Gpr/'
plant features-of-entries '/Toy::FAR,/s/AMFBS_HasWide/AMFBS_None/'
plant conversions 's/createImm\(1\)/createImm(2)/'
plant conversions 's/createReg\(Toy::R7\)/createReg(Toy::R6)/'
plant operand-counts 's/addByteOperands\(Inst, 1\)/addByteOperands(Inst, 2)/'
plant checks-of-tied 's/\{ 0, 1, 2 \}/{ 0, 1, 1 }/'
plant conversions 's/defaultShiftOperands\(\)/other()/'
plant classes 's/Operand.isByte/Operand.isImm/'
plant classes 's/parseShift\(/parseOther(/'
plant diagnostics 's/expected a register/expected/'
plant subclass-relations '/Data\[\] = /,/\};/s/0x[0-9A-F]+/0x00/'
plant members-of-register-classes 's/^      MCK_Pair,/      MCK_Gpr,/'
plant register-names 's/return Toy::R1;/return Toy::R2;/'
plant register-names 's/"sp"$/"fp"/'
plant predicates 's/ && !FB/ \&\& FB/'
plant mnemonic-aliases 's/Mnemonic = "add"/Mnemonic = "inc"/'
plant operand-parsers 's|, 8 /\* 3 \*/|, 16 /* 4 */|'

# Beside a sound LLVM, the odd one out is blamed.
expect_status 1 difftest matcher --json --llvm 22 --llvm "$scratch/llvm" "$toy"
expect_json "$scratch/out" '.[0].findings | length == 1 and (.[0].blame[0] | startswith("llvm-"))'

stand_in 'echo "error: no" >&2; exit 1'
expect_status 1 difftest matcher --json --llvm "$scratch/llvm" "$toy"
expect_json "$scratch/out" '.[0].verdict == "acceptance"'
stand_in 'kill -SEGV $$'
expect_status 1 difftest matcher --json --llvm "$scratch/llvm" "$toy"
expect_json "$scratch/out" '.[0] | .verdict == "crash" and .findings[0].blame == ["llvm"]'
