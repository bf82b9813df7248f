#!/usr/bin/env bash
# Ours agrees with mlir-tblgen, and faults planted in its output or in the grammar are caught.
. ../lib.sh

description=$LLVM_INCLUDEDIR/mlir/Dialect/SPIRV/IR/SPIRVOps.td
cd "$scratch"
difftest-tblgen --gen-spirv -I "$LLVM_INCLUDEDIR" "$description" |
  cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -x c -

# signatures OPTION...
signatures() {
  expect_status 1 difftest spirv --json "$@"
  jq -r '.findings[].signature | sub("-[0-9a-f]{8}$"; "")' out | sort
}

# All that is found is between MLIR's records and the grammar.
signatures >sound
grep -Ev '^differs-(extensions|capabilities)-of-' sound && fail "ours differs from mlir-tblgen"
expect_text sound differs-capabilities-of-spirv-isfinite
expect_json out '.[0].not_compared | any(test("newer than the grammar.*OpGraphARM"))'

# expect_new FILE NAME...: these are the findings that the sound tools do not give.
expect_new() {
  diff <(comm -13 sound "$1") <(printf 'differs-%s\n' "${@:2}" | sort)
}

mkdir -p llvm/bin
ln -s "$LLVM_INCLUDEDIR" llvm/include
cat >llvm/bin/mlir-tblgen <<EOF
#!/bin/sh
'$LLVM_INCLUDEDIR/../bin/mlir-tblgen' "\$@" | sed -E -f '$scratch/edits'
EOF
chmod +x llvm/bin/mlir-tblgen

cat >edits <<'EOF'
s/^(  .*)getMinVersion\(\);$/\1getLeast();/
s/^  Workgroup = 2,/  Workgroup = 9,/
/case Capability::ShaderLayer:/s/V_1_5/V_1_4/
/caps\[\] = .*GroupNonUniformRotateKHR/s/RotateKHR/Vote/
/case spirv::Capability::Shader: /s/Matrix/Kernel/
s/"GLSL.std.450", 43/"GLSL.std.450", 44/
s/"spirv.IAdd", true, 2/"spirv.IAdd", true, 3/
s/^    case 43:/    case 999:/
EOF
signatures --llvm llvm/ >planted
expect_new planted availability-classes enum-values availability-of-enum-cases \
  availability-of-operations implied-capabilities opcodes layouts dispatch

cat >edits <<'EOF'
s/std::max\(\*tblgen_overall, \*/std::min(*tblgen_overall, */
s/getConstantInt\(words/(words/
s/^  case spirv::Opcode::OpIAdd:/  case spirv::Opcode::OpISub:/
s/Opcode::OpBitCount\)/Opcode::OpNot)/
EOF
signatures --llvm llvm/ >planted
expect_new planted availability-of-operations layouts dispatch opcodes

grammars=/usr/include/spirv/unified1
jq 'def op(name): .instructions[] | select(.opname == name);
    def case(kind; name): .operand_kinds[] | select(.kind == kind).enumerants[] | select(.enumerant == name);
    op("OpIAdd").opcode = 9999 | op("OpISub").operands += [{kind: "IdRef"}] |
    op("OpFAdd").version = "1.2" | op("OpFSub").lastVersion = "1.2" |
    op("OpFMul").capabilities = ["Kernel"] | op("OpFDiv").extensions = ["SPV_KHR_multiview"] |
    case("Scope"; "Device").value = 99 | case("Dim"; "Cube").enumerant = "Box" |
    case("Capability"; "Shader").capabilities = ["Kernel"]' \
  $grammars/spirv.core.grammar.json >core.json
jq '(.instructions[] | select(.opname == "Sin").opcode) = 999' \
  $grammars/extinst.glsl.std.450.grammar.json >extinst.glsl.std.450.grammar.json
signatures --grammar core.json >planted
expect_new planted number-of-opiadd operands-of-spirv-isub minimum-version-of-spirv-fadd \
  maximum-version-of-spirv-fsub capabilities-of-spirv-fmul extensions-of-spirv-fdiv \
  number-of-scope-device name-of-dim-cube implied-capabilities-of-capability-shader \
  number-of-spirv-gl-sin

echo '{' >core.json
expect_status 2 difftest spirv --grammar core.json
expect_text err core.json:2:
