# difftest:
sdc1 $f3,8($sp)
