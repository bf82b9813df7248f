#!/usr/bin/env bash
# In each seed in rejected/ and in reported.s, exactly the lines that end in `# error: text` or
# `# warning: text` get such a message.
# shellcheck source=tests/lib.sh
. ../lib.sh
# shellcheck source=tests/mips/objects.sh
. ./objects.sh

for source in ../../corpus/asm/seeds/rejected/*.s reported.s; do
  read -ra flags < <(annotations "$source" flags)
  expect_status 1 difftest-as "${flags[@]}" "$source" -o "$scratch/a.o"
  [ ! -e "$scratch/a.o" ] || fail "$source left an object"
  sed -nE "s|^$source:([0-9]+):[0-9]+: (error\|warning): |\1 \2 |p" "$scratch/err" |
    sort -n >"$scratch/actual"
  grep -nE '# (error|warning): ' "$source" | sed -E 's/:.*# (error|warning): / \1 /' >"$scratch/wanted"
  diff <(cut -d' ' -f1,2 "$scratch/wanted") <(cut -d' ' -f1,2 "$scratch/actual") >&2 || fail "$source"
  while read -r line _ text; do
    grep "^$line " "$scratch/actual" >"$scratch/message"
    expect_text "$scratch/message" "$text"
  done <"$scratch/wanted"
done
