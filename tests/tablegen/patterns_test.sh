#!/usr/bin/env bash
# What POSIX leaves undefined is no regular expression, here as in LLVM.
. ../lib.sh

for pattern in '' 'a|' '(|a)' 'a**' 'a+?' '^*' '*a' '(?i)a' 'a{256}' 'a{2' 'a{2,1}' 'a)' '(a' '(a\\1)' \
  "a\\\\" '[a' '[b-a]' '[a-c-e]' '[[:word:]]' '[[:alpha:]-z]' '[[.a]'; do
  echo "def A { bit b = !match(\"a\", \"$pattern\"); }" >"$scratch/input.td"
  expect_status 0 difftest tablegen "$scratch/input.td"
  expect_text "$scratch/out" 'is not a valid regular expression'
done
