// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins), "x ${a">;
// => is not closed
