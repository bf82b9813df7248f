#!/usr/bin/env bash
# Shaders decode as spirv-dis reads them, damage is located, and a spirv-dis that lies is caught.
. ../lib.sh

glslangValidator --quiet --target-env vulkan1.1 compute.comp -o "$scratch/compute.spv"
glslangValidator --quiet -V -g textured.frag -o "$scratch/textured.spv"
cd "$scratch"
expect_status 0 difftest spirv --json compute.spv textured.spv
expect_json out 'map(.verdict) == ["same", "same"] and .[0].not_compared == []'
expect_status 0 difftest spirv compute.spv
expect_text out 'Capability Float64'

head -c 24 compute.spv >short.spv
{ head -c 20 compute.spv && printf '\xfe\xff\x01\x00'; } >unknown.spv
expect_status 0 difftest spirv short.spv unknown.spv
cat out err >all
expect_text all 'short.spv: error: at word 5: an instruction needs 2 words'
expect_text all 'unknown.spv: error: at word 5: there is no opcode 65534'

mkdir bin
cat >bin/spirv-dis <<EOF
#!/bin/sh
'$(command -v spirv-dis)' "\$@" | sed -E -f '$scratch/edits'
EOF
chmod +x bin/spirv-dis
cat >edits <<'EOF'
s/OpCapability Int64/OpCapability Int8/
s/"main"$/"mane"/
s/-5000000000/-5000000001/
s/ FClamp / FMix /
s/(OpSwitch %[0-9]+) %[0-9]+/\1 %1/
s/= OpIAdd/= OpISub/
s/(OpTypeVector %[0-9]+) 3/\1 4/
s/(OpReturnValue.*)/\1 %1/
EOF
PATH=$scratch/bin:$PATH expect_status 1 difftest spirv --json compute.spv
for name in capability name constant extinst switch iadd typevector returnvalue; do
  expect_text out "differs-reading-of-op$name-"
done
