// difftest: --language matcher
include "../seeds/toy.td"
def R100 : Register<"r1">;
// => R1 and R100 are both written 'r1'
