// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x", (PUSH)>;
// => too few operands
