#!/usr/bin/env bash
# GNU as with five planted faults. The last argument is the input.
input=${!#}
if grep -q 'syscall 77' "$input"; then kill -SEGV $$; fi
if grep -q 'break 88' "$input"; then sleep 1000; fi
sed 's/^xor /or /; s/%lo(planted/%hi(planted/; s/^break 99/.space 0x1100000/' "$input" |
  mips-linux-gnu-as "${@:1:$#-1}"
