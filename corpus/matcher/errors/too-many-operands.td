// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x", (PUSH R0, R0)>;
// => too many operands
