# shellcheck shell=bash
# Sourced by each benchmark. It starts at the project's root, with the built programs on PATH and
# an empty folder in $scratch.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
PATH=$PWD/build/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# peak_megabytes COMMAND
peak_megabytes() {
  xargs /usr/bin/time -f %M -o "$scratch/peak" <<<"$1" >/dev/null 2>&1
  awk '{ printf "%.1f", $1 / 1024 }' "$scratch/peak"
}

# race TITLE OURS PEER: a table row with each command's best time and peak memory. The commands are
# words, not shell code.
race() {
  hyperfine --shell=none --style=none --warmup 1 --min-runs 3 --max-runs 200 \
    --export-json "$scratch/race.json" "$2" "$3" 2>/dev/null
  jq -r '[.results[].min * 1000] | @tsv' "$scratch/race.json" |
    awk -v title="$1" -v ours="$(peak_megabytes "$2")" -v peer="$(peak_megabytes "$3")" '{
      printf "| %s | %.1f ms, %s MB | %.1f ms, %s MB | %.1f |\n", title, $1, ours, $2, peer, $2 / $1
    }'
}
