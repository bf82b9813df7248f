// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(ins), (ins), "x">;
// => must have the form (outs ...)
