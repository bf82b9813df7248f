#!/usr/bin/env bash
# Every entry of the catalogue still has its verdict, and its row in the table.
# shellcheck source=../lib.sh
source ../lib.sh
cd ../../reports

for entry in */*/; do
  grep -qF "](${entry%/})" README.md || fail "README.md lacks $entry; run: difftest catalogue reports"
done
difftest replay .
