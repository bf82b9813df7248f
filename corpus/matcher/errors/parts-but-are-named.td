// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins (address $s):$m), "x">;
// => has 2 parts, but 1 are named
