// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins Gpr), "x">;
// => has no $name
