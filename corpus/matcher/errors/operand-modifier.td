// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins Gpr:$d), "x ${d:hex}">;
// => operand modifier
