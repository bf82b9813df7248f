# shellcheck shell=bash
# Objects as text, for the tests of difftest-as.

# annotations FILE KEY: the text of each `# KEY: text` line.
annotations() {
  sed -n "s/^# $2: *//p" "$1"
}

# words OBJECT: the bytes of .text, in groups of four.
words() {
  mips-linux-gnu-readelf -x .text "$1" | sed -n 's/^  0x[0-9a-f]* //p' | cut -c1-35 | xargs
}

# relocations OBJECT: "offset type symbol" for each, in the table's order.
relocations() {
  mips-linux-gnu-readelf -rW "$1" |
    awk '$3 ~ /^R_MI/ { sub(/^0+/, "", $1); print ($1 == "" ? 0 : $1), $3, $5 }' | paste -sd,
}

# describe OBJECT: flags, contents, relocations and global symbols. Relocations are sorted, and
# labels that the assembler made are shown by their address alone.
describe() {
  mips-linux-gnu-objdump -s "$1" | tail -n +3
  mips-linux-gnu-readelf -hrsW "$1" | awk '
    /Flags:/ { print }
    /^Relocation section/ { section = $3 }
    $3 ~ /^R_MI/ { $2 = ""; if ($5 ~ /^(\.L|\$|[-+]|$)/) $5 = ""; $0 = $0; $1 = $1; print section, $0 }
    /GLOBAL|WEAK/ { $1 = ""; print }' | sort
}
