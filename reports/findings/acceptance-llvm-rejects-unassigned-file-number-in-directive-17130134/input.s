# difftest: --cpu mips32r2
.file 0 "/d" "a.c"
.file 1 "a.c"
.loc 1 1
nop
