// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins Info:$d), "x">;
// => neither an Operand nor a register class
