#!/usr/bin/env bash
# The TableGen front end beside llvm-tblgen. For LLVM's own targets, set LLVM_SOURCE to the llvm/
# folder of a source tree.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# compare BACKEND TITLE ARGUMENTS
compare() {
  race "$1, $2" "difftest-tblgen $1 $3" "llvm-tblgen-22 $1 $3"
}

installed=$(llvm-config-22 --includedir)
compare --print-records 'a small file' corpus/tablegen/seeds/statements.td
for backend in --null-backend --print-records --dump-json; do
  compare $backend Target.td "-I $installed $installed/llvm/Target/Target.td"
done
for target in ${LLVM_SOURCE:+Mips X86}; do
  folder=$LLVM_SOURCE/lib/Target/$target
  compare --print-records "LLVM's $target" "-I $LLVM_SOURCE/include -I $folder $folder/$target.td"
done
