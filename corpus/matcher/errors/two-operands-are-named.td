// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs Gpr:$d), (ins Gpr:$d), "x">;
// => two operands are named $d
