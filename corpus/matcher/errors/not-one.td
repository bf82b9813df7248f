// difftest: --language matcher
include "../seeds/toy.td"
let TwoOperandAliasConstraint = "$d = $z" in def X : Toy16<(outs Gpr:$d), (ins), "x $d">;
// => '$z' is not one
