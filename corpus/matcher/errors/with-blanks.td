// difftest: --language matcher
include "../seeds/toy.td"
let Constraints = "$d=$s" in def X : Toy16<(outs Gpr:$d), (ins Gpr:$s), "x">;
// => with the blanks
