# difftest:
li.s $f0,1.1
li.d $f2,1.1
