# difftest: --ase micromips
.set micromips
.set noreorder
f: jal g
move $4,$16
