#!/usr/bin/env bash
# What a bisection and a wildcard need of the commands that check files.
# shellcheck disable=SC2016 # Registers begin with a dollar sign.
# shellcheck source=../lib.sh
source ../lib.sh
cd "$scratch"

mkdir sources empty
printf '1: bge $4,300,1b\nslti $2,7\n' >sources/a.s
expect_status 1 difftest asm --json empty sources
signature=$(jq -r '.findings[] | select(.line == 2).signature' out)
expect_status 2 difftest asm empty
expect_text err 'no .s file in empty'

expect_status 1 difftest asm --json --signature "$signature" sources
expect_json out '.[0] | .verdict == "acceptance" and (.findings | map(.line)) == [2]'
echo '1: bge $4,300,1b' >other.s
expect_status 0 difftest asm --signature "$signature" other.s
expect_text out 'findings that --signature leaves out: 1'

# A build without MIPS cannot be judged, but an input may say the same words.
mkdir no-mips
printf '#!/bin/sh\nexec llvm-mc-22 -triple=nonesuch </dev/null\n' >no-mips/llvm-mc
chmod +x no-mips/llvm-mc
expect_status 125 difftest asm --llvm no-mips other.s
expect_text err 'without the MIPS target'
echo '.error "unable to get target for"' >quote.s
expect_status 0 difftest asm --llvm 19 quote.s
