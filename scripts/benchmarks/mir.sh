#!/usr/bin/env bash
# difftest-mir beside `llc -run-pass=none`, on llc's own output: many small functions and one huge
# one, before and after register allocation. Any MIR files given as arguments are timed too.
. "$(dirname "$0")/lib.sh"

triple=x86_64-linux-gnu

# generate FUNCTIONS STEPS: IR in which each step loads, computes, calls or not, and stores.
generate() {
  awk -v functions="$1" -v steps="$2" 'BEGIN {
    print "declare void @sink(i32)"
    for (f = 0; f < functions; f++) {
      printf "define i32 @f%d(ptr %%p, i32 %%v0) {\n  br label %%s0\n", f
      for (s = 0; s < steps; s++) {
        printf "s%d:\n  %%a%d = getelementptr i32, ptr %%p, i32 %%v%d\n", s, s, s
        printf "  %%l%d = load i32, ptr %%a%d\n  %%m%d = mul i32 %%l%d, %d\n", s, s, s, s, s + 11
        printf "  %%v%d = xor i32 %%m%d, %%v%d\n  store i32 %%v%d, ptr %%a%d\n", s + 1, s, s, s + 1, s
        printf "  %%c%d = icmp slt i32 %%l%d, %d\n", s, s, s
        printf "  br i1 %%c%d, label %%t%d, label %%s%d\n", s, s, s + 1
        printf "t%d:\n  call void @sink(i32 %%m%d)\n  br label %%s%d\n", s, s, s + 1
      }
      printf "s%d:\n  ret i32 %%v%d\n}\n", steps, steps
    }
  }'
}

# compare TITLE FILE [OPTIONS]
compare() {
  race "$1" "difftest-mir ${3:-} $2 -o /dev/null" "llc-22 -run-pass=none $2 -o /dev/null"
}

difftest mir --dump-target $triple >"$scratch/vocabulary"
for shape in '1000 1 1,000 small functions' '1 2500 one huge function'; do
  read -r functions steps title <<<"$shape"
  generate "$functions" "$steps" >"$scratch/input.ll"
  for pass in finalize-isel prologepilog; do
    llc-22 -O0 -mtriple=$triple -stop-after=$pass "$scratch/input.ll" -o "$scratch/input.mir"
    compare "$title, after $pass" "$scratch/input.mir" "--target $scratch/vocabulary"
  done
done
for file in "$@"; do
  compare "$(basename "$file")" "$file"
done
