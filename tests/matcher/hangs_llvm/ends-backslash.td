// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins), "x \\">;
// => ends in a backslash
