#!/usr/bin/env bash
# `difftest asm` on a folder of compiler output, beside running GNU as and llvm-mc on each file.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

cat >"$scratch/ours" <<'END'
difftest asm --pic --fp xx "$@" || [ $? = 1 ]
END
cat >"$scratch/peers" <<'END'
for file in "$1"/*.s; do
  mips-linux-gnu-as -march=mips32r2 -KPIC -mfpxx -o "$1.o" "$file"
  llvm-mc-22 -filetype=obj -triple=mips-linux-gnu -mcpu=mips32r2 -position-independent -o "$1.o" "$file"
done || true
END

# folder NAME FLAG...: zlib's examples from gcc and clang, at three levels each.
folder() {
  mkdir "$scratch/$1"
  for source in /usr/share/doc/zlib1g-dev/examples/{enough,fitblk,gun,gzappend,gzjoin,zpipe}.c; do
    for level in 0 2 s; do
      for compiler in mips-linux-gnu-gcc "clang-22 --target=mips-linux-gnu -fno-addrsig"; do
        $compiler -w -fPIC -idirafter /usr/include -S -O$level "${@:2}" "$source" \
          -o "$scratch/$1/$(basename "$source" .c)-${compiler%%-*}-$level.s"
      done
    done
  done
}

folder plain
folder debug -g
race '36 files' "sh $scratch/ours $scratch/plain" "sh $scratch/peers $scratch/plain"
race '36 files, one job' "sh $scratch/ours --jobs 1 $scratch/plain" "sh $scratch/peers $scratch/plain"
race '36 files with -g' "sh $scratch/ours $scratch/debug" "sh $scratch/peers $scratch/debug"
