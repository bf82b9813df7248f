#!/usr/bin/env bash
# difftest-as beside GNU as: compiler output, macro-heavy source, plain instructions, a tiny file.
# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

# compiler_output COPIES FLAGS...: gcc's assembly for this project's own assembler, as one file that holds
# each source many times over. Symbols and local labels get the number of their copy.
compiler_output() {
  local copies=$1 source unit=0
  shift
  for source in impl/mips/core/{macro,section,symbol,reader,condition,arguments}.c; do
    mips-linux-gnu-gcc -w -S -O2 -mabi=32 "$@" -I. -D_GNU_SOURCE -D__int128='long long' \
      -D__uint128_t=uint64_t "$source" -o "$scratch/unit$((unit++)).s"
  done
  awk -v copies="$copies" '
    FNR == 1 { units++ }
    /^[A-Za-z_][A-Za-z0-9_.]*:/ { defined[units, substr($1, 1, length($1) - 1)] }
    { lines[units, FNR] = $0; sizes[units] = FNR }
    END {
      for (unit = 1; unit <= units; unit++)
        for (i = 1; i <= sizes[unit]; i++) {
          rest = lines[unit, i]
          if (rest ~ /^\t\.(module|nan|abicalls|gnu_attribute|cfi_sections)/ && unit > 1) rest = ""
          if (rest ~ /^\t\.file[ \t][0-9]/) sub(/".*/, "\"a.c\"", rest)
          marked = ""
          while (rest !~ /^\t\.(ascii|file)/ && match(rest, /[$.A-Za-z_][$.A-Za-z0-9_]*/)) {
            word = substr(rest, RSTART, RLENGTH)
            if (word ~ /^[$.]L/) word = substr(word, 1, 2) "\001" substr(word, 3)
            else if ((unit, word) in defined) word = "u\001" word
            marked = marked substr(rest, 1, RSTART - 1) word
            rest = substr(rest, RSTART + RLENGTH)
          }
          lines[unit, i] = marked rest
        }
      for (copy = 0; copy < copies; copy++)
        for (unit = 1; unit <= units; unit++)
          for (i = 1; i <= sizes[unit]; i++) {
            line = lines[unit, i]
            if (copy && line ~ /^\t\.(module|nan|abicalls|gnu_attribute|file)/) continue
            gsub(/\001/, copy unit "_", line)
            print line
          }
    }' "$scratch"/unit?.s
}

macros() {
  cat <<'SOURCE'
	.macro	round a, b, k, shift=7
	li	$8, \k
	addu	\a, \a, $8
	.if	\shift & 1
	rol	\a, \a, \shift
	.else
	ror	\a, \a, \shift
	.endif
	xor	\b, \b, \a
	.endm
	.macro	save registers:vararg
	offset = 0
	.irp	register, \registers
	sw	\register, offset($sp)
	offset = offset + 4
	.endr
	.endm
SOURCE
  awk 'BEGIN {
    for (i = 0; i < 20000; i++) {
      printf "1:\tsave\t$16, $17, $18, $31\n\tround\t$4, $5, %d\n", i * 40503
      printf "\tround\t$6, $7, %d, shift=%d\n\tla\t$9, table + %d\n", i, 1 + i % 31, i % 64 * 4
      print "\tbge\t$4, 100, 1b"
    }
  }'
}

compiler_output 20 >"$scratch/compiled.s"
compiler_output 5 -g >"$scratch/compiled-g.s"
macros >"$scratch/macros.s"
instructions 100000 >"$scratch/tenth.s"
instructions 1000000 >"$scratch/million.s"
instructions 8 >"$scratch/tiny.s"

# against_gas TITLE FILE
against_gas() {
  local arguments="-mips32r2 -KPIC $scratch/$2 -o $scratch/out.o"
  race "$1, $(wc -l <"$scratch/$2") lines" "difftest-as $arguments" "mips-linux-gnu-as $arguments"
}

against_gas "gcc -O2" compiled.s
against_gas "gcc -O2 -g" compiled-g.s
against_gas "macros" macros.s
against_gas "instructions" tenth.s
against_gas "instructions" million.s
against_gas "a tiny file" tiny.s
