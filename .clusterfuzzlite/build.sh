#!/usr/bin/env bash
# Builds the standalone targets into $OUT, with $CC, $CXX, their flags and $LIB_FUZZING_ENGINE.
set -euo pipefail
build=$WORK/difftest

# shellcheck disable=SC2016 # $ORIGIN is for the dynamic linker.
cmake -S "$SRC/difftest" -B "$build" -G Ninja -DDIFFTEST_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_BUILD_RPATH='$ORIGIN/lib' \
  -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags
cmake --build "$build" --target difftest difftest-libfuzzer

# The machines that run the targets have none of our libraries.
mkdir -p "$OUT/lib"
ldd "$build/bin/difftest-libfuzzer" |
  awk '$1 ~ /^lib(capstone|dw|elf|jansson|pcre2|yaml|z|zstd|lzma|bz2)[-.]/ { print $3 }' |
  xargs cp -t "$OUT/lib"

for language in asm mir tablegen matcher; do
  cp "$build/bin/difftest-libfuzzer" "$OUT/fuzz-$language"
  "$build/bin/difftest" seeds "$language" --out "$build/start/$language"
  cp "$build/start/$language/dictionary" "$OUT/fuzz-$language.dict"
  zip -qj "$OUT/fuzz-${language}_seed_corpus.zip" "$build/start/$language"/seeds/*
done
