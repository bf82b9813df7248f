# difftest:
and $2,$12,-16
nor $4,$5,1
