// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins), "a\nb">;
// => of several lines
