# difftest: --ase micromips
.set micromips
f: addu $2,$3,$4
jr $31
