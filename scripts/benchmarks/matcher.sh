#!/usr/bin/env bash
# --gen-asm-matcher beside llvm-tblgen. For LLVM's own targets, set LLVM_SOURCE to the llvm/ folder
# of a source tree and LLVM_TBLGEN to the llvm-tblgen of the same version.
. "$(dirname "$0")/lib.sh"

# compare TITLE PEER ARGUMENTS
compare() {
  race "--gen-asm-matcher, $1" "difftest-tblgen --gen-asm-matcher $3" "$2 --gen-asm-matcher $3"
}

installed="-I $(llvm-config-22 --includedir)"
compare 'toy target' llvm-tblgen-22 "$installed corpus/matcher/seeds/toy.td"
compare 'our MIPS' llvm-tblgen-22 "$installed -I impl/mips/description impl/mips/description/Mips.td"
for target in ${LLVM_SOURCE:+MSP430 Mips ARM X86 AMDGPU}; do
  folder=$LLVM_SOURCE/lib/Target/$target
  compare "LLVM's $target" "$LLVM_TBLGEN" "-I $LLVM_SOURCE/include -I $folder $folder/$target.td"
done
