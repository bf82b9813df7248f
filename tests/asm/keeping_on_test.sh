#!/usr/bin/env bash
# What a tool does only because it is told to go on after an error is no finding, and hides none.
# shellcheck disable=SC2016 # registers are not shell variables
source ../lib.sh
cd "$scratch"

printf '.dword undefined - .\nslti $2,7\n' >after.s
expect_status 1 difftest asm --json after.s
expect_json out '.[0] | .tools.gas == "rejected" and
                 (.findings | map([.line, .verdict])) == [[1, "acceptance"], [2, "acceptance"]]'

# This relocation has a value in place of its offset.
echo '.vtable_entry x,16' >vtable.s
expect_status 1 difftest asm --json vtable.s
expect_json out '.[0].findings | map([.verdict, .blame]) == [["acceptance", ["llvm"]]]'
