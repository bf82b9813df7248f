# difftest: --abi n32 --pic
ld $4,x+8
.data
x:
