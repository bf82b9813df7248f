// difftest: --language matcher
include "../seeds/toy.td"
def X : Toy16<(outs), (ins Gpr:$d), "$d x">;
// => must begin with a mnemonic
