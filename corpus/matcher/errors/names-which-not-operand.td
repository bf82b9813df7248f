// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins), "x $d">;
// => names $d, which is not an operand
