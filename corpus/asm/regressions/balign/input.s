# difftest: --ase dspr2
balign $6,$7,0
balign $6,$7,2
