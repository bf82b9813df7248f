// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x $z", (PUSH R0)>;
// => names $z, which is not in the result
