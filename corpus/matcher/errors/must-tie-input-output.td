// difftest: --language matcher
include "../seeds/toy.td"
let Constraints = "$s = $t" in def X : Toy16<(outs), (ins Gpr:$s, Gpr:$t), "x">;
// => must tie an input to an output
