#!/usr/bin/env bash
# A report keeps input as text, and its lit test fails on the faulty LLVM and passes on right code.
# shellcheck disable=SC2016 # Registers begin with a dollar sign.
# shellcheck source=../lib.sh
source ../lib.sh
cd "$scratch"
PATH=$PATH:$(llvm-config-22 --bindir)

printf '%s\n' '# difftest: --abi n64 --endian little' 'dsubu $5,$4,0xffff # <script>```' >fault.s
expect_status 0 difftest promote fault.s --out kept
mkdir campaign
mv kept/asm/regressions campaign/findings
expect_status 0 difftest report campaign
finding=campaign/findings/fault

expect_text campaign/index.html '&#60;script&#62;'
[ "$(grep -c '<script>' campaign/index.html)" = 1 ] || fail 'the input became markup'
expect_text campaign/index.html 'data-tool="llvm" data-isa="mips64r2"'
expect_text "$finding/issue.md" '````'
expect_text "$finding/issue.md" 'expected: $5 = 0xffffffffffff0001'

# lit TEST: runs the RUN lines as lit would.
lit() {
  sed -n "s|^# RUN: ||; T; s|%s|$1|g; s|%t|object|g; p" "$1" | bash -eo pipefail
}
expect_status 1 lit "$finding/llvm-test.s"
expect_text err 'expected string not found'
sed 's/^dsubu.*/.set noat; ori $1,$0,0xffff; dsubu $5,$4,$1/' "$finding/llvm-test.s" >fixed.s
expect_status 0 lit fixed.s
