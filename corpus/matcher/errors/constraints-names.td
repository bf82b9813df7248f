// difftest: --language matcher
include "../seeds/toy.td"
let Constraints = "$d = $z" in def X : Toy16<(outs Gpr:$d), (ins), "x">;
// => Constraints names $z
