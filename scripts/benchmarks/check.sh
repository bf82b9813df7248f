#!/usr/bin/env bash
# `difftest asm` on files and folders, beside running GNU as and llvm-mc on each file.
# shellcheck disable=SC2016 # registers are not shell variables
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
worst_status=1

# compile FOLDER FLAG...: zlib's examples from gcc and clang.
compile() {
  mkdir "$scratch/$1"
  for source in /usr/share/doc/zlib1g-dev/examples/{enough,fitblk,gun,gzappend,gzjoin,zpipe}.c; do
    for compiler in mips-linux-gnu-gcc "clang-22 --target=mips-linux-gnu -fno-addrsig"; do
      $compiler -w -fPIC -idirafter /usr/include -S -O2 "${@:2}" "$source" \
        -o "$scratch/$1/$(basename "$source" .c)-${compiler%%-*}.s"
    done
  done
}

# fill FOLDER FILE...: a folder of 1,000 files, copied from these in turn.
fill() {
  local folder=$scratch/$1 files=("${@:2}") i
  mkdir "$folder"
  for ((i = 0; i < 1000; i++)); do
    cp "${files[i % ${#files[@]}]}" "$folder/$i.${2##*.}"
  done
}

# against_stock TITLE FILE-OR-FOLDER
against_stock() {
  race "$1" "difftest asm --pic --fp xx $scratch/$2" \
    "stock $(find "$scratch/$2" -type f -printf '%p ')"
}

compile plain
compile debug -g
against_stock "gcc -O2, $(wc -l <"$scratch/plain/gun-mips.s") lines" plain/gun-mips.s
against_stock '12 files with -g' debug
fill compiled "$scratch"/plain/*.s
against_stock '1,000 compiled files' compiled

cat >"$scratch/wrapper.S" <<'END'
#include <sys/asm.h>
#include <sys/regdef.h>
#include <sys/syscall.h>
LEAF(wrapper)
	li	v0, SYS_getpid
	syscall
	beqz	a3, 1f
	negu	v0, v0
1:	jr	ra
END(wrapper)
END
fill wrappers "$scratch/wrapper.S"
against_stock "1,000 \`.S\` files" wrappers

seq 20000 | sed 's/.*/frobnicate& $2,$3/' >"$scratch/rejected.s"
against_stock '20,000 rejected lines' rejected.s
seq 20000 | sed 's/.*/1: bge $4,&,1b/' >"$scratch/findings.s"
against_stock '20,000 findings, each run under QEMU' findings.s

for millions in 0.6 6; do
  instructions "${millions}e6" >"$scratch/large.s"
  against_stock "$(($(wc -c <"$scratch/large.s") / 1000000)) MB of instructions" large.s
done
