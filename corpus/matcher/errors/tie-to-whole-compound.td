// difftest: --language matcher
include "../seeds/toy.td"
let Constraints = "$m = $n" in def X : Toy16<(outs address:$m), (ins address:$n), "x $m">;
// => must name one part of $m
