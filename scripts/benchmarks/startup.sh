#!/usr/bin/env bash
# The commands that have next to nothing to do, beside starting the tools that they ask.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
worst_status=1

difftest doctor --json | jq -r '.path // empty | select(startswith("/")) | @sh + " --version"' |
  program versions
echo "addu \$2,\$3,\$4" >"$scratch/same.s"
echo "1: bge \$4,300,1b" >"$scratch/finding.s"

race "\`--version\`" 'difftest --version' 'llvm-mc-22 --version'
race "\`doctor\`" 'difftest doctor' versions
race "\`asm\`, one line" "difftest asm $scratch/same.s" "stock $scratch/same.s"
race "\`asm\`, one line with wrong code" "difftest asm $scratch/finding.s" "stock $scratch/finding.s"
