// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins), "">;
// => has an empty asm string
