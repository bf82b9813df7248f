#!/usr/bin/env bash
# difftest-tblgen's flags and back ends.
. ../lib.sh

toy=../../corpus/matcher/seeds/toy.td

tblgen() {
  difftest-tblgen -I "$LLVM_INCLUDEDIR" "$@"
}

tblgen --dump-matcher "$toy" | diff -u toy.jsonl -
sed 's/$/\r/' "$toy" | tblgen -dump-matcher | diff -u toy.jsonl -

# The fuzz target's stub gives the seeds the tables that Target.td does.
mkdir -p "$scratch/stub/llvm/Target"
cp ../../harness/matcher/stub.td "$scratch/stub/llvm/Target/Target.td"
for seed in "${toy%/*}"/{toy,encodings,modes,ties,parser-options}.td; do
  diff <(tblgen --dump-matcher -I "${toy%/*}" "$seed" || echo rejected) \
    <(difftest-tblgen --dump-matcher -I "${toy%/*}" -I "$scratch/stub" "$seed" 2>/dev/null)
done

expect_status 0 tblgen --report-ambiguities "$toy"
expect_text "$scratch/err" "in variant 0, some forms of 'push' match both PUSH and PUSHL"
[ "$(grep -c warning: "$scratch/err")" = 2 ] || fail "only push is ambiguous, once in each variant"

# The C needs no header of ours.
for backend in --gen-asm-matcher --gen-emitter; do
  tblgen $backend "$toy" | cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -x c -
done

cd "$scratch"
mkdir 'a b'
printf '#ifdef ON\ndef Included;\n#endif\n' >'a b/part.td'
echo 'include "part.td"' >main.td
for flags in '-DON -o=out.txt' '--D=ON --o out.txt' '-D ON -o out.txt --print-records'; do
  rm -f out.txt
  # shellcheck disable=SC2086
  difftest-tblgen '-Ia b' main.td $flags -d out.d
  expect_text out.txt 'def Included'
  expect_text out.d 'out.txt: a\ b/part.td'
done
touch -d 2001-01-01 out.txt
difftest-tblgen '-Ia b' main.td -DON -o out.txt --write-if-changed
[ out.txt -ot main.td ] || fail "an unchanged file was written again"

expect_status 1 difftest-tblgen -dump-jsno main.td
expect_text err 'did you mean --dump-json?'
expect_status 1 difftest-tblgen -d out.d main.td
expect_text err '-d needs -o'
expect_status 1 difftest-tblgen absent.td
expect_text err 'cannot read absent.td'
