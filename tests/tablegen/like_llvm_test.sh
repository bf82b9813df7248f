#!/usr/bin/env bash
# Records, JSON and dependency files are llvm-tblgen's, byte for byte.
# shellcheck source=../lib.sh
. ../lib.sh

same_output() {
  llvm-tblgen-22 "$@" >"$scratch/expected" 2>/dev/null
  expect_status 0 difftest-tblgen "$@"
  diff "$scratch/expected" "$scratch/out" >&2 || fail "not LLVM's output: $*"
}

printf 'def A { string s = "\xff\xe2\x82\xac"; }' >"$scratch/bytes.td"
for file in ../../corpus/tablegen/seeds/*.td "$scratch/bytes.td"; do
  same_output --print-records "$file"
  same_output --dump-json "$file"
done
same_output -I "$LLVM_INCLUDEDIR" -D TEST_INTRINSICS_SUPPRESS_DEFS "$LLVM_INCLUDEDIR/llvm/Target/Target.td"

mkdir "$scratch/inc"
printf '#ifndef Z\n#define Z\ninclude "a.td"\n#endif\n' >"$scratch/inc/z.td"
printf '#ifdef ON\ndef On;\n#else\ndef Off;\n#endif\n' >"$scratch/inc/a.td"
printf 'include "z.td"\ninclude "z.td"\n' >"$scratch/top.td"
same_output -I "$scratch/inc" -DON "$scratch/top.td"
for tool in llvm-tblgen-22 difftest-tblgen; do
  $tool -I "$scratch/inc" -o "$scratch/records" -d "$scratch/$tool.d" "$scratch/top.td"
done
cmp "$scratch/llvm-tblgen-22.d" "$scratch/difftest-tblgen.d"

# A byte-order mark, CRLF and no final newline change nothing.
for file in ../../corpus/tablegen/seeds/{strings,statements}.td; do
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$file" | head -c -2; } >"$scratch/saved.td"
  expect_status 0 difftest-tblgen "$scratch/saved.td"
  llvm-tblgen-22 "$file" 2>/dev/null | cmp - "$scratch/out"
  expect_status 0 difftest tablegen "$scratch/saved.td"
done
printf '#ifndef GUARD\ndef A;\n#endif' >"$scratch/saved.td"
expect_status 0 difftest tablegen "$scratch/saved.td"
