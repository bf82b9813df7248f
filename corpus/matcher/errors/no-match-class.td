// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins unknown:$d), "x $d">;
// => $d has no match class
