#!/usr/bin/env bash
# A seed whose tool is missing is skipped; a recorded verdict is not.
# shellcheck source=../lib.sh
source ../lib.sh
cd "$scratch"

# Without the C preprocessor on PATH, a .S file cannot be judged.
mkdir path seeds
ln -s "$(command -v mips-linux-gnu-as)" path
difftest=$(command -v difftest)
echo nop >seeds/a.S
expect_status 125 env PATH="$PWD/path" "$difftest" replay seeds
echo nop >seeds/b.s
expect_status 0 env PATH="$PWD/path" "$difftest" replay --junit junit.xml seeds
expect_text out '2 cases: 1 as recorded, 1 not run'
expect_text out cpp-mips-linux-gnu
expect_text junit.xml '<skipped message="not run">'

expect_status 0 difftest promote --out kept seeds/b.s
mkdir empty
expect_status 125 env PATH="$PWD/empty" "$difftest" replay kept
