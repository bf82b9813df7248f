# difftest: --ase micromips
.set micromips
f: move $4,$16
.align 2
li16 $2,1
li16 $2,2
