// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins), "x"> { let Inst{2-0} = d; }
// => Inst uses the field d, but no operand is named
