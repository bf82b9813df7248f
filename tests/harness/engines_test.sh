#!/usr/bin/env bash
# Each engine runs its target, gains coverage, and leaves a campaign that replays.
# shellcheck source=../lib.sh
source ../lib.sh
cd "$scratch"

for engine in libfuzzer afl; do
  expect_status 0 difftest fuzz asm --engine "$engine" --standalone --runs 200 --seed 1 --jobs 1 \
    --json --out "$engine"
  expect_json out 'last.cases >= 200'
  expect_json "$engine/campaign.json" '.[0].runs[0].samples | last | .edges > 500 and .corpus > 10'
  [ ! -e "$engine/.scratch" ] || fail "$engine left its scratch folder"
done

# The same program replays files, and takes its language from its name.
expect_status 0 difftest seeds tablegen --out start
expect_text start/dictionary '"class"'
ln -s "$(command -v difftest-libfuzzer)" fuzz-tablegen
seeds=(start/seeds/*)
expect_status 0 ./fuzz-tablegen "${seeds[@]:0:10}"
expect_text err 'Executed start/seeds/'
