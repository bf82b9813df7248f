# shellcheck shell=bash
# Sourced by each benchmark. It starts at the project's root, with the built programs on PATH and
# an empty folder in $scratch.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
PATH=$PWD/build/bin:$scratch/bin:$PATH

# A command that exits with more than this ends the benchmark. For difftest, 1 is a mismatch.
worst_status=0

# measure COMMAND: prints its best time in seconds and its peak memory in KiB. The first run gives
# the memory; then it is repeated for a second, and at least twice unless it takes more than three.
measure() {
  local words status=0 seconds kilobytes runs
  read -ra words <<<"$1"
  /usr/bin/time -f '%e %M' -o "$scratch/first" "${words[@]}" >/dev/null 2>&1 || status=$?
  if [ "$status" -gt "$worst_status" ]; then
    echo "exit status $status: $1" >&2
    return 1
  fi
  read -r seconds kilobytes < <(tail -n 1 "$scratch/first")
  runs=$(awk -v s="$seconds" 'BEGIN { print (s > 3 ? 0 : 2 + int(1 / (s + 0.005))) }')
  if [ "$runs" != 0 ]; then
    hyperfine --shell=none --style=none --ignore-failure --runs "$runs" \
      --export-json "$scratch/runs.json" "$1" 2>/dev/null
    seconds=$(jq '.results[0].min' "$scratch/runs.json")
  fi
  echo "$seconds $kilobytes"
}

# race TITLE OURS PEER: a table row. The commands are words, not shell code.
race() {
  local ours peer
  ours=$(measure "$2")
  peer=$(measure "$3")
  awk -v title="$1" '
    function figure(seconds, kilobytes) {
      return sprintf(seconds < 1 ? "%.1f ms, %.1f MB" : "%.2f s, %.0f MB",
                     seconds < 1 ? seconds * 1000 : seconds, kilobytes / 1024)
    }
    { printf "| %s | %s | %s | %.1f |\n", title, figure($1, $2), figure($3, $4), $3 / $1 }
  ' <<<"$ours $peer"
}

# program NAME: makes the shell code on standard input a command.
program() {
  { echo '#!/bin/sh' && cat; } >"$scratch/bin/$1"
  chmod +x "$scratch/bin/$1"
}

# stock FILE...: what difftest stands in for, without any comparison. It assembles each file with
# GNU as and llvm-mc, a .S file after the C preprocessor, and leaves the last objects in $scratch.
export scratch
program stock <<'END'
for file; do
  case $file in *.S)
    mips-linux-gnu-cpp -x assembler-with-cpp -o "$scratch/expanded.s" "$file"
    file=$scratch/expanded.s ;;
  esac
  mips-linux-gnu-as -march=mips32r2 -O1 -KPIC -mfpxx -W -o "$scratch/gas.o" "$file"
  llvm-mc-22 -filetype=obj -triple=mips-linux-gnu -mcpu=mips32r2 -position-independent -no-warn \
    -o "$scratch/llvm.o" "$file"
done || true
END

# instructions COUNT: plain machine instructions, with a label for every forty.
instructions() {
  awk -v count="$1" 'BEGIN {
    split("addu subu and or xor slt", three); split("lw sw lbu sh", memory)
    print "\t.set noreorder"
    for (i = 0; i < count; i++) {
      a = 2 + i % 23; b = 2 + i * 7 % 23; c = 2 + i * 11 % 19; kind = i * 5 % 13
      if (i % 40 == 0) printf "$L%d:\n", i / 40
      if (kind < 5) printf "\t%s\t$%d,$%d,$%d\n", three[1 + i % 6], a, b, c
      else if (kind < 9) printf "\t%s\t$%d,%d($sp)\n", memory[1 + i % 4], a, i % 500 * 4
      else if (kind < 11) printf "\taddiu\t$%d,$%d,%d\n", a, b, i % 3000 - 1500
      else if (kind < 12) printf "\tsll\t$%d,$%d,%d\n", a, b, i % 32
      else printf "\tbne\t$%d,$%d,$L%d\n", a, b, i / 40
    }
  }'
}
