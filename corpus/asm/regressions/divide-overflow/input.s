# difftest:
div $4,$5,$6
