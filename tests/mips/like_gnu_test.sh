#!/usr/bin/env bash
# Each seed in mips/, and each file in like_gnu/ (too slow for a seed), gives GNU as's object under
# each of its `# flags:` lines.
# shellcheck source=tests/lib.sh
. ../lib.sh
# shellcheck source=tests/mips/objects.sh
. ./objects.sh

for source in ../../corpus/asm/seeds/mips/*.s like_gnu/*.s; do
  mapfile -t settings < <(annotations "$source" flags)
  [ "${#settings[@]}" -gt 0 ] || fail "$source names no flags"
  for setting in "${settings[@]}"; do
    read -ra flags <<<"$setting"
    expect_status 0 mips-linux-gnu-as "${flags[@]}" "$source" -o "$scratch/gnu.o"
    expect_status 0 difftest-as "${flags[@]}" "$source" -o "$scratch/ours.o"
    diff <(describe "$scratch/gnu.o") <(describe "$scratch/ours.o") >&2 || fail "$source $setting"
  done
done
