#!/usr/bin/env bash
# An installation finds its workers, runners and seeds, also after it is moved.
# shellcheck disable=SC2016 # Registers begin with a dollar sign.
# shellcheck source=../lib.sh
source ../lib.sh
build=$(dirname "$(command -v difftest)")/..
cd "$scratch"

expect_status 0 cmake --install "$build" --prefix "$scratch/first" --component base
mv first 'moved prefix'
PATH="$scratch/moved prefix/bin:$PATH"
[ -z "$(find 'moved prefix' -type l)" ] || fail 'the installation links to the checkout'

# Only the runner can show that this is wrong code.
expect_status 1 difftest asm --abi n64 - <<<'dsubu $5,$4,0xffff'
expect_text out 'Run under QEMU'
expect_status 0 difftest tablegen - <<<'def A { int x = !add(1, 2); }'
seeds=('moved prefix'/share/difftest/corpus/mir/seeds/mips*)
expect_status 0 difftest-mir "${seeds[0]}"
expect_status 0 difftest seeds asm --out start
seed=$(find 'moved prefix/share/difftest/corpus/asm/seeds' -name '*.s' -size -8k -print -quit)
sha256sum start/seeds/* >sums
expect_text sums "$(sha256sum <"$seed" | cut -d ' ' -f 1)"

for page in difftest:write-baseline difftest-as:list-mnemonics difftest-mir:target \
  difftest-tblgen:gen-emitter; do
  zcat "moved prefix/share/man/man1/${page%:*}.1.gz" | tr -d "\\" >page
  expect_text page "--${page#*:}"
done

# shellcheck source=../../packaging/completion.bash
source 'moved prefix/share/bash-completion/completions/difftest'
# completes EXPECTED WORD...
completes() {
  COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2))
  _difftest "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || fail "completing ${*:2} failed"
  [ "${COMPREPLY[*]}" = "$1" ] || fail "${*:2} completes to '${COMPREPLY[*]}', not '$1'"
}
completes 'replay report' difftest rep
completes 'tablegen' difftest fuzz t
completes 'builtin libfuzzer afl' difftest fuzz asm --engine ''
completes 'n32 n64' difftest asm --abi = n
completes '--write-baseline' difftest asm --w
completes '' difftest asm --engi
completes '' difftest fuzz --out t
completes '--gen-spirv' difftest-tblgen --gen-s
completes '-mfpxx' difftest-as -mfpx
